/* Advanced SIMD intrinsics: cglm's matrices and quaternions, and stb_image's JPEG kernels.  */
#include "picture.h"

/* cglm looks for this macro, which GCC defines only for 32-bit Arm.  */
#define __ARM_NEON_FP 14
#include <cglm/cglm.h>

#ifndef CGLM_NEON_FP
#error "cglm does not use Advanced SIMD"
#endif

enum { BONES = 64, FRAMES = 150 };

static mat4 local[BONES], world[BONES], inverse[BONES];

static void pose(int frame)
{
    versor turn = GLM_QUAT_IDENTITY_INIT, step;
    glm_quat(step, 0.01f * frame, 1, 2, 3);
    for (int bone = 0; bone < BONES; bone++) {
        glm_quat_mul(turn, step, turn);
        glm_quat_normalize(turn);
        glm_quat_mat4(turn, local[bone]);
        glm_translate(local[bone], (vec3){0.1f, 0.02f * bone, 0.3f});
    }
}

static void propagate(void)
{
    glm_mat4_copy(local[0], world[0]);
    for (int bone = 1; bone < BONES; bone++)
        glm_mul(world[(bone - 1) / 2], local[bone], world[bone]);
    for (int bone = 0; bone < BONES; bone++)
        glm_mat4_inv(world[bone], inverse[bone]);
}

/* A rigid motion has determinant 1, and both ways to invert it undo it.  */
static void check_bone(int bone)
{
    mat4 rigid, product;
    vec4 point = {1, 2, 3, 1}, moved;
    glm_mat4_copy(world[bone], rigid);
    glm_inv_tr(rigid);
    glm_mat4_mul(rigid, world[bone], product);
    glm_mat4_transpose(product);
    glm_mat4_mulv(product, point, moved);
    glm_mat4_mulv(world[bone], moved, moved);
    glm_mat4_mulv(inverse[bone], moved, moved);
    CHECK(glm_vec4_distance2(point, moved) < 1e-6f);
    CHECK(fabsf(glm_mat4_det(world[bone]) - 1) < 1e-4f);
}

int main(void)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        pose(frame);
        propagate();
        for (int bone = 0; bone < BONES; bone++)
            check_bone(bone);
    }

    static struct file file;
    paint_picture();
    encode_picture(&file, JPEG_SUBSAMPLED);
    check_decoding(&file, JPEG_SUBSAMPLED, 4, 4);
}
