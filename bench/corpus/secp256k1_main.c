/* Signs messages, and verifies the signatures against the right message and a wrong one.  */
#include "driver.h"

#include "secp256k1.h"

int main(void)
{
    secp256k1_context *context =
        secp256k1_context_create(SECP256K1_CONTEXT_SIGN | SECP256K1_CONTEXT_VERIFY);
    for (int round = 0; round < 16; round++) {
        unsigned char secret[32], message[32], compact[64];
        secp256k1_pubkey key;
        secp256k1_ecdsa_signature signature;
        make_text(secret, sizeof secret);
        make_text(message, sizeof message);
        CHECK(secp256k1_ec_pubkey_create(context, &key, secret));
        CHECK(secp256k1_ecdsa_sign(context, &signature, message, secret, NULL, NULL));
        CHECK(secp256k1_ecdsa_verify(context, &signature, message, &key));
        message[round] ^= 1;
        CHECK(!secp256k1_ecdsa_verify(context, &signature, message, &key));
        CHECK(secp256k1_ecdsa_signature_serialize_compact(context, compact, &signature));
        printf("%02x%02x%02x%02x\n", compact[0], compact[31], compact[32], compact[63]);
    }
    secp256k1_context_destroy(context);
}
