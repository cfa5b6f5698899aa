/* Encodes a noisy chord as speech and as music, and decodes it again.  */
#include "driver.h"

#include "opus.h"

enum { RATE = 48000, FRAME = 960, FRAMES = 12 };

static void round_trip(int application, int bit_rate)
{
    int error, bytes = 0;
    long loudness = 0;
    OpusEncoder *encoder = opus_encoder_create(RATE, 1, application, &error);
    OpusDecoder *decoder = opus_decoder_create(RATE, 1, &error);
    CHECK(encoder && decoder && opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bit_rate)) == OPUS_OK);
    for (int frame = 0; frame < FRAMES; frame++) {
        opus_int16 sound[FRAME];
        unsigned char packet[1500];
        for (int i = 0, t = frame * FRAME; i < FRAME; i++, t++)
            sound[i] =
                (opus_int16)(t % 218 * 40 + t % 145 * 30 - 6500 + (int)(next_random() % 500));
        int size = opus_encode(encoder, sound, FRAME, packet, sizeof packet);
        CHECK(size > 0 && opus_decode(decoder, packet, size, sound, FRAME, 0) == FRAME);
        for (int i = 0; i < FRAME; i++)
            loudness += abs(sound[i]);
        bytes += size;
    }
    CHECK(loudness > 1000L * FRAME * FRAMES);
    printf("%d bytes, loudness %ld\n", bytes, loudness);
    opus_encoder_destroy(encoder);
    opus_decoder_destroy(decoder);
}

int main(void)
{
    round_trip(OPUS_APPLICATION_VOIP, 16000);
    round_trip(OPUS_APPLICATION_AUDIO, 96000);
}
