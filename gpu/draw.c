#include "gpu/draw.h"

#include <glib.h>
#include <math.h>

#include "gpu/draw_pipelines.h"
#include "gpu/job.h"

enum { MAX_QUADS = 1024, MAX_CALLS = 256, MAX_FRAMEBUFFERS = 8, NO_TEXTURE = GPU_TEXTURES };

/* Calls are kept until the frame is whole, since uploads must come before the render pass. */
struct call {
    enum draw_pipeline pipeline;
    unsigned texture;
    VkRect2D scissor;
    uint32_t first_quad, quad_count;
    draw_atoms atoms;
};

struct gpu_draw {
    struct gpu *gpu;
    struct gpu_job job;
    struct gpu_textures textures;
    struct draw_pipelines pipelines;
    struct {
        VkImageView view;
        VkFramebuffer handle;
    } framebuffers[MAX_FRAMEBUFFERS];

    /* The CPU fills one of these while the GPU may still be reading the other. */
    struct gpu_buffer uploads[2];
    const struct gpu_buffer *sprites, *sprites_in_use;
    uint32_t sprite_count;
    bool sprites_from_gpu, sprites_are_molecules;

    struct gpu_target target;
    draw_frame frame;
    struct colour background;
    VkRect2D scissor;
    struct gpu_buffer quads;
    uint32_t quad_count, call_count;
    struct call calls[MAX_CALLS];
    struct gpu_draw_cost cost;
    bool failed;
};

struct gpu_draw *gpu_draw_create(struct gpu *gpu)
{
    struct gpu_draw *draw = g_new0(struct gpu_draw, 1);
    draw->gpu = gpu;
    if (gpu_job_init(gpu, &draw->job) && gpu_textures_init(gpu, &draw->textures) &&
        gpu_buffer_init(gpu, &draw->quads, MAX_QUADS * sizeof(struct gpu_quad),
                        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, GPU_MEMORY_UPLOAD))
        return draw;
    gpu_draw_destroy(draw);
    return NULL;
}

static void forget_framebuffers(struct gpu_draw *draw)
{
    for (int i = 0; i < MAX_FRAMEBUFFERS && !gpu_is_hung(draw->gpu); i++)
        vkDestroyFramebuffer(draw->gpu->device, draw->framebuffers[i].handle, NULL);
    memset(draw->framebuffers, 0, sizeof draw->framebuffers);
}

void gpu_draw_destroy(struct gpu_draw *draw)
{
    if (!draw)
        return;
    gpu_job_finish(draw->gpu, &draw->job);
    forget_framebuffers(draw);
    draw_pipelines_finish(draw->gpu, &draw->pipelines);
    gpu_textures_finish(draw->gpu, &draw->textures);
    gpu_buffer_finish(draw->gpu, &draw->quads);
    for (int i = 0; i < 2; i++)
        gpu_buffer_finish(draw->gpu, &draw->uploads[i]);
    g_free(draw);
}

bool gpu_draw_wait(struct gpu_draw *draw)
{
    return gpu_job_wait(draw->gpu, &draw->job);
}

/* Makes the free upload buffer the sprites'. NULL on failure. */
static void *room_for_sprites(struct gpu_draw *draw, VkDeviceSize size)
{
    struct gpu_buffer *upload = &draw->uploads[draw->sprites_in_use == &draw->uploads[0]];
    if (upload->size < size) {
        gpu_buffer_finish(draw->gpu, upload);
        if (!gpu_buffer_init(draw->gpu, upload, size, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                             GPU_MEMORY_UPLOAD))
            return NULL;
    }
    draw->sprites = upload;
    return upload->mapped;
}

bool gpu_draw_take_sprites(struct gpu_draw *draw, struct engine *engine)
{
    draw->sprite_count = engine ? engine_atom_count(engine) : 0;
    draw->sprites = engine ? engine_sprite_buffer(engine) : NULL;
    draw->sprites_from_gpu = draw->sprites != NULL;
    draw->sprites_are_molecules = false;
    if (draw->sprites || draw->sprite_count == 0)
        return true;
    sprite *room = room_for_sprites(draw, draw->sprite_count * sizeof(sprite));
    return room && engine_read_sprites(engine, 0, draw->sprite_count, room);
}

bool gpu_draw_take_molecules(struct gpu_draw *draw, const molecule *molecules, uint32_t count)
{
    draw->sprite_count = count;
    draw->sprites_from_gpu = false;
    draw->sprites_are_molecules = true;
    molecule *room = room_for_sprites(draw, count * sizeof(molecule));
    if (room)
        memcpy(room, molecules, count * sizeof(molecule));
    return room != NULL;
}

static draw_frame turned_frame(VkExtent2D extent, unsigned quarters)
{
    const float width = (float)extent.width, height = (float)extent.height;
    const draw_frame frames[] = {
        {0, 0, 1, 0, width, height},
        {width, 0, 0, 1, width, height},
        {width, height, -1, 0, width, height},
        {0, height, 0, -1, width, height},
    };
    return frames[quarters % 4];
}

bool gpu_draw_begin(struct gpu_draw *draw, const struct gpu_target *target, unsigned quarters,
                    struct colour background)
{
    if (!gpu_job_begin(draw->gpu, &draw->job))
        return false;
    const bool suited = target->format == draw->pipelines.format &&
                        target->final_layout == draw->pipelines.final_layout;
    if (!suited || target->generation != draw->target.generation)
        forget_framebuffers(draw);
    if (!suited) {
        draw_pipelines_finish(draw->gpu, &draw->pipelines);
        if (!draw_pipelines_init(draw->gpu, &draw->pipelines, target, draw->textures.layout))
            return false;
    }
    draw->target = *target;
    draw->frame = turned_frame(target->extent, quarters);
    draw->background = background;
    draw->quad_count = draw->call_count = 0;
    const size_t record = draw->sprites_are_molecules ? sizeof(molecule) : sizeof(sprite);
    draw->cost = (struct gpu_draw_cost){
        .sprite_bytes = draw->sprites_from_gpu ? 0 : draw->sprite_count * record};
    gpu_draw_clip(draw, NULL);
    return true;
}

void gpu_draw_fill_texture(struct gpu_draw *draw, unsigned texture, const struct gpu_pixels *pixels)
{
    draw->failed = draw->failed || !gpu_textures_fill(draw->gpu, &draw->textures, texture, pixels);
    draw->cost.texture_bytes += (size_t)pixels->extent.width * pixels->extent.height * 4;
}

static VkOffset2D nearest_on_target(const draw_frame *frame, float x, float y)
{
    const float turned_x = frame->origin_x + x * frame->turn_cos - y * frame->turn_sin;
    const float turned_y = frame->origin_y + x * frame->turn_sin + y * frame->turn_cos;
    return (VkOffset2D){(int32_t)CLAMP(turned_x, 0, frame->target_width),
                        (int32_t)CLAMP(turned_y, 0, frame->target_height)};
}

void gpu_draw_clip(struct gpu_draw *draw, const VkRect2D *area)
{
    draw->scissor = (VkRect2D){.extent = draw->target.extent};
    if (!area)
        return;
    const float x = (float)area->offset.x, y = (float)area->offset.y;
    const VkOffset2D a = nearest_on_target(&draw->frame, x, y);
    const VkOffset2D b = nearest_on_target(&draw->frame, x + (float)area->extent.width,
                                           y + (float)area->extent.height);
    draw->scissor = (VkRect2D){{MIN(a.x, b.x), MIN(a.y, b.y)},
                               {(uint32_t)abs(a.x - b.x), (uint32_t)abs(a.y - b.y)}};
}

static struct call *add_call(struct gpu_draw *draw, enum draw_pipeline pipeline, unsigned texture)
{
    g_assert(draw->call_count < MAX_CALLS);
    struct call *call = &draw->calls[draw->call_count++];
    *call = (struct call){pipeline, texture, draw->scissor, .first_quad = draw->quad_count};
    return call;
}

static void add_quad(struct gpu_draw *draw, struct call *call, const struct gpu_quad *quad)
{
    g_assert(draw->quad_count < MAX_QUADS);
    ((struct gpu_quad *)draw->quads.mapped)[draw->quad_count++] = *quad;
    call->quad_count++;
    draw->cost.quad_bytes += sizeof *quad;
    draw->cost.pixels += (quad->right - quad->left) * (quad->bottom - quad->top);
}

void gpu_draw_shape(struct gpu_draw *draw, const struct gpu_quad *quad)
{
    struct call *last = draw->call_count ? &draw->calls[draw->call_count - 1] : NULL;
    const bool joins = last && last->pipeline == DRAW_SHAPES &&
                       memcmp(&last->scissor, &draw->scissor, sizeof draw->scissor) == 0;
    add_quad(draw, joins ? last : add_call(draw, DRAW_SHAPES, NO_TEXTURE), quad);
}

void gpu_draw_texture(struct gpu_draw *draw, unsigned texture, const struct gpu_quad *quad)
{
    add_quad(draw, add_call(draw, DRAW_TEXTURE, texture), quad);
}

void gpu_draw_atoms(struct gpu_draw *draw, unsigned palette, const draw_atoms *atoms)
{
    if (draw->sprite_count == 0)
        return;
    const bool in_lens = atoms->lens > 0;
    const enum draw_pipeline round = in_lens ? DRAW_LENS : DRAW_ATOMS;
    draw_atoms *kept =
        &add_call(draw, draw->sprites_are_molecules ? DRAW_WASHES : round, palette)->atoms;
    *kept = *atoms;
    const float largest = draw->gpu->properties.limits.pointSizeRange[1] / 2;
    kept->reach = fminf(atoms->reach, largest);
    kept->halo_reach = fminf(atoms->halo_reach, largest);
    if (draw->sprites_are_molecules)
        add_call(draw, DRAW_MOLECULES, palette)->atoms = *kept;
    const double share =
        in_lens ? G_PI * pow(atoms->lens + kept->reach, 2) / (atoms->box_width * atoms->box_height)
                : 1;
    draw->cost.pixels += share * draw->sprite_count * pow(2 * kept->reach, 2);
}

static bool find_framebuffer(struct gpu_draw *draw, VkFramebuffer *framebuffer)
{
    int i = 0;
    while (i < MAX_FRAMEBUFFERS && draw->framebuffers[i].view &&
           draw->framebuffers[i].view != draw->target.view)
        i++;
    if (i == MAX_FRAMEBUFFERS) {
        forget_framebuffers(draw);
        i = 0;
    }
    *framebuffer = draw->framebuffers[i].handle;
    if (*framebuffer)
        return true;
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = draw->pipelines.pass,
        .attachmentCount = 1,
        .pAttachments = &draw->target.view,
        .width = draw->target.extent.width,
        .height = draw->target.extent.height,
        .layers = 1,
    };
    VK_TRY(draw->gpu, vkCreateFramebuffer(draw->gpu->device, &info, NULL, framebuffer));
    draw->framebuffers[i].view = draw->target.view;
    draw->framebuffers[i].handle = *framebuffer;
    return true;
}

static void record_call(const struct gpu_draw *draw, const struct call *call)
{
    VkCommandBuffer commands = draw->job.commands;
    const struct draw_pipelines *pipelines = &draw->pipelines;
    const bool first = call == draw->calls, quads = call->quad_count > 0;
    if (first || call->pipeline != call[-1].pipeline) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          pipelines->all[call->pipeline]);
        vkCmdBindVertexBuffers(commands, 0, 1, quads ? &draw->quads.handle : &draw->sprites->handle,
                               &(VkDeviceSize){0});
    }
    if (first || memcmp(&call->scissor, &call[-1].scissor, sizeof call->scissor) != 0)
        vkCmdSetScissor(commands, 0, 1, &call->scissor);
    if (call->texture != NO_TEXTURE)
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines->layout, 0, 1,
                                &draw->textures.sets[call->texture], 0, NULL);
    if (quads) {
        vkCmdDraw(commands, 4, call->quad_count, 0, call->first_quad);
        return;
    }
    vkCmdPushConstants(commands, pipelines->layout, DRAW_STAGES, sizeof(draw_frame),
                       sizeof(draw_atoms), &call->atoms);
    vkCmdDraw(commands, draw->sprite_count, 1, 0, 0);
}

static void record_pass(const struct gpu_draw *draw, VkFramebuffer framebuffer)
{
    VkCommandBuffer commands = draw->job.commands;
    const struct colour clear = draw->background;
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = draw->pipelines.pass,
        .framebuffer = framebuffer,
        .renderArea.extent = draw->target.extent,
        .clearValueCount = 1,
        .pClearValues = &(VkClearValue){.color.float32 = {clear.red, clear.green, clear.blue, 1}},
    };
    const struct {
        draw_frame frame;
        draw_atoms atoms;
    } constants = {.frame = draw->frame};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(
        commands, 0, 1,
        &(VkViewport){0, 0, draw->frame.target_width, draw->frame.target_height, 0, 1});
    vkCmdPushConstants(commands, draw->pipelines.layout, DRAW_STAGES, 0, sizeof constants,
                       &constants);
    for (uint32_t i = 0; i < draw->call_count; i++)
        record_call(draw, &draw->calls[i]);
    vkCmdEndRenderPass(commands);
}

bool gpu_draw_submit(struct gpu_draw *draw)
{
    VkFramebuffer framebuffer;
    if (draw->failed || !find_framebuffer(draw, &framebuffer))
        return false;
    VkCommandBuffer commands = draw->job.commands;
    gpu_textures_upload(&draw->textures, commands);
    if (draw->sprites_from_gpu)
        gpu_barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                    VK_PIPELINE_STAGE_VERTEX_INPUT_BIT);
    record_pass(draw, framebuffer);
    draw->sprites_in_use = draw->sprites;
    draw->cost.draw_calls = draw->call_count;
    return gpu_job_submit(draw->gpu, &draw->job, draw->target.wait, draw->target.signal);
}

struct gpu_draw_cost gpu_draw_cost(const struct gpu_draw *draw)
{
    return draw->cost;
}
