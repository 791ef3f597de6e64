/*
 * Runs a pass's commands.
 *
 * The pass's data goes into one uniform buffer first, so a draw's uniforms cost one glBindBufferRange. Vertex
 * attributes are pointed at their buffers only when a draw needs them. That is also how a first instance, which
 * GL 3.3 and ES lack, and a base vertex, which ES 3.0 lacks, are given: the attributes start further on, and a
 * uniform corrects the index that the shader sees.
 */
#include "internal.h"

#include <string.h>

typedef struct vertex_buffer {
    GLuint name;
    uint32_t offset;
} vertex_buffer;

typedef struct pass_state {
    gl_device *device;
    const GladGLContext *gl;
    const fsk_backend_pass *pass;
    const gl_pipeline *pipeline;
    gl_units units;
    GLint stencil_reference;
    bool scissor_test, has_dispatched;

    vertex_buffer vertex_buffers[FSK_MAX_VERTEX_BUFFERS];
    bool attributes_stale;
    uint32_t first_instance, base_vertex; /* What the attributes are offset by. */
    GLenum index_type;
    uint32_t index_offset, index_bytes;
    GLuint restart_index;                                   /* 0 while restarting is off. */
    enum { NO_DRAW, PLAIN_DRAW, INDEXED_DRAW } settled_for; /* Until a pipeline or a buffer changes. */
} pass_state;

/* NOLINTBEGIN(clang-analyzer-core.NullDereference): the contract puts a target and a pipeline before their use. */

/* ---- State ---- */

void fski_gl_set_viewport(const gl_device *device, const GLfloat rect[4], float min_depth, float max_depth) {
    const GladGLContext *gl = &device->gl;
    if (device->caps.viewport_array) {
        gl->ViewportIndexedfv(0, rect);
        gl->DepthRangeIndexed(0, min_depth, max_depth);
        return;
    }
    gl->Viewport((GLint)rect[0], (GLint)rect[1], (GLsizei)rect[2], (GLsizei)rect[3]);
    if (device->caps.es) gl->DepthRangef(min_depth, max_depth);
    else gl->DepthRange(min_depth, max_depth);
}

void fski_gl_set_scissor(const gl_device *device, fsk_irect rect) {
    if (device->caps.viewport_array) device->gl.ScissorIndexed(0, rect.x, rect.y, rect.width, rect.height);
    else device->gl.Scissor(rect.x, rect.y, rect.width, rect.height);
}

static void set_viewport(const pass_state *state, const fsk_viewport *viewport) {
    const fsk_irect *rect = &viewport->rect;
    const GLfloat floats[4] = {(float)rect->x, (float)rect->y, (float)rect->width, (float)rect->height};
    fski_gl_set_viewport(state->device, floats, viewport->min_depth, viewport->max_depth);
}

static void set_scissor(pass_state *state, fsk_irect rect) {
    const fsk_backend_target *target = &((const gl_target *)state->pass->target)->desc;
    bool needed = rect.width < target->width || rect.height < target->height;
    if (needed != state->scissor_test) gl_switch(state->gl, GL_SCISSOR_TEST, state->scissor_test = needed);
    if (needed) fski_gl_set_scissor(state->device, rect);
}

static void set_pipeline(pass_state *state, const gl_pipeline *pipeline) {
    const gl_pipeline *previous = state->pipeline;
    state->pipeline = pipeline;
    state->settled_for = NO_DRAW;
    if (!previous || previous->program != pipeline->program) state->gl->UseProgram(pipeline->program->name);
    if (!state->pass->target) return;
    if (pipeline->topology == GL_POINTS && !state->device->caps.es)
        gl_switch(state->gl, GL_PROGRAM_POINT_SIZE, pipeline->program->writes_point_size);
    fski_gl_apply_pipeline(state->device, pipeline, previous, state->stencil_reference);
    if (!previous || memcmp(&previous->input, &pipeline->input, sizeof pipeline->input) != 0)
        state->attributes_stale = true;
}

static void set_index_buffer(pass_state *state, const fsk_command *command) {
    bool wide = command->as.buffer.index_type == FSK_INDEX_UINT32;
    state->index_type = wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
    state->index_bytes = wide ? 4 : 2;
    state->index_offset = command->as.buffer.offset;
    state->settled_for = NO_DRAW;
    state->gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, ((const gl_buffer *)command->as.buffer.object)->indices);
}

static void clear_stencil(const pass_state *state, GLint value) {
    const GladGLContext *gl = state->gl;
    if (state->scissor_test) gl->Disable(GL_SCISSOR_TEST);
    gl->StencilMask(0xFF);
    gl->ClearBufferiv(GL_STENCIL, 0, &value);
    if (state->pipeline) gl->StencilMask(state->pipeline->stencil.write_mask);
    if (state->scissor_test) gl->Enable(GL_SCISSOR_TEST);
}

/* ---- Drawing ---- */

static void point_attributes(pass_state *state) {
    const GladGLContext *gl = state->gl;
    const gl_input *input = &state->pipeline->input;
    uint32_t enabled = state->device->enabled_attributes;
    GLuint bound = 0;
    for (GLuint i = 0; (input->used | enabled) >> i; i++) {
        bool used = input->used >> i & 1;
        if (used != (enabled >> i & 1)) (used ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
        if (!used) continue;

        const gl_attribute *attribute = &input->attributes[i];
        const vertex_buffer *buffer = &state->vertex_buffers[attribute->buffer];
        size_t skipped = attribute->per_instance ? state->first_instance : state->base_vertex;
        const void *start = gl_offset(buffer->offset + attribute->offset + skipped * attribute->stride);
        if (bound != buffer->name) gl->BindBuffer(GL_ARRAY_BUFFER, bound = buffer->name);
        if (attribute->integer)
            gl->VertexAttribIPointer(i, attribute->channels, attribute->type, attribute->stride, start);
        else
            gl->VertexAttribPointer(i, attribute->channels, attribute->type, attribute->normalized, attribute->stride,
                                    start);
        gl->VertexAttribDivisor(i, attribute->per_instance);
    }
    state->device->enabled_attributes = input->used;
    state->attributes_stale = false;
}

static void set_counter(const GladGLContext *gl, gl_counter *counter, uint32_t value) {
    if (counter->value != (GLint)value && counter->location >= 0)
        gl->Uniform1i(counter->location, counter->value = (GLint)value);
}

/* Only for indexed strips: looking for the index costs time, and GL 3.3 would apply it to plain draws too. */
static void set_restart(pass_state *state, bool wanted) {
    GLuint index = 0;
    if (wanted) index = state->index_bytes == 2 ? UINT16_MAX : UINT32_MAX;
    if (index == state->restart_index || state->device->caps.webgl) return; /* WebGL has it always on. */
    state->restart_index = index;
    bool es = state->device->caps.es;
    gl_switch(state->gl, es ? GL_PRIMITIVE_RESTART_FIXED_INDEX : GL_PRIMITIVE_RESTART, wanted);
    if (wanted && !es) state->gl->PrimitiveRestartIndex(index);
}

static void settle(pass_state *state, bool indexed, uint32_t first_instance, uint32_t base_vertex) {
    if (state->attributes_stale || state->first_instance != first_instance || state->base_vertex != base_vertex) {
        state->first_instance = first_instance;
        state->base_vertex = base_vertex;
        point_attributes(state);
    }
    set_counter(state->gl, &state->pipeline->program->first_instance, first_instance);
    set_counter(state->gl, &state->pipeline->program->base_vertex, base_vertex);
    set_restart(state, indexed && state->pipeline->strip);
    state->settled_for = indexed ? INDEXED_DRAW : PLAIN_DRAW;
}

static inline void prepare_draw(pass_state *state, bool indexed, uint32_t first_instance, uint32_t base_vertex) {
    if (state->settled_for != (indexed ? INDEXED_DRAW : PLAIN_DRAW) || state->first_instance != first_instance ||
        state->base_vertex != base_vertex)
        settle(state, indexed, first_instance, base_vertex);
}

static void draw(pass_state *state, const fsk_draw *draw) {
    prepare_draw(state, false, draw->first_instance, 0);
    GLenum topology = state->pipeline->topology;
    GLint first = (GLint)draw->first;
    if (draw->instance_count == 1) state->gl->DrawArrays(topology, first, (GLsizei)draw->count);
    else state->gl->DrawArraysInstanced(topology, first, (GLsizei)draw->count, (GLsizei)draw->instance_count);
}

static void draw_indexed(pass_state *state, const fsk_draw *draw) {
    bool es = state->device->caps.es;
    prepare_draw(state, true, draw->first_instance, es ? (uint32_t)draw->base_vertex : 0);
    GLenum topology = state->pipeline->topology;
    GLsizei count = (GLsizei)draw->count, instances = (GLsizei)draw->instance_count;
    const void *start = gl_offset(state->index_offset + (size_t)draw->first * state->index_bytes);
    if (es) state->gl->DrawElementsInstanced(topology, count, state->index_type, start, instances);
    else
        state->gl->DrawElementsInstancedBaseVertex(topology, count, state->index_type, start, instances,
                                                   draw->base_vertex);
}

static void draw_indirect(pass_state *state, const fsk_command *command, bool indexed) {
    prepare_draw(state, indexed, 0, 0);
    state->gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, ((const gl_buffer *)command->as.buffer.object)->name);
    const void *start = gl_offset(command->as.buffer.offset);
    if (indexed) state->gl->DrawElementsIndirect(state->pipeline->topology, state->index_type, start);
    else state->gl->DrawArraysIndirect(state->pipeline->topology, start);
}

/* GL orders neither a shader's writes after earlier reads, nor later work of any kind after those writes. */
static void dispatch(pass_state *state, const fsk_command *command) {
    const GladGLContext *gl = state->gl;
    if (!state->has_dispatched) gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    state->has_dispatched = true;
    if (command->kind == FSK_COMMAND_DISPATCH) {
        gl->DispatchCompute(command->as.workgroups[0], command->as.workgroups[1], command->as.workgroups[2]);
    } else {
        gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, ((const gl_buffer *)command->as.buffer.object)->name);
        gl->DispatchComputeIndirect((GLintptr)command->as.buffer.offset);
    }
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
}

/* NOLINTEND(clang-analyzer-core.NullDereference) */

/* ---- The pass ---- */

static GLuint use_query(const pass_state *state, const fsk_command *command) {
    return fski_gl_use_query(state->device, command->as.query.pool, command->as.query.index);
}

static void run_command(pass_state *state, const fsk_command *command) {
    const GladGLContext *gl = state->gl;
    const unsigned char *data = state->pass->data.bytes;
    switch (command->kind) {
    case FSK_COMMAND_PIPELINE: set_pipeline(state, command->as.object); break;
    case FSK_COMMAND_BINDINGS: {
        fsk_pass_data_range offsets = command->as.bindings.offsets;
        fski_gl_apply_bindings(state->device, command->as.bindings.object, offsets.size ? data + offsets.offset : NULL,
                               &state->units);
        break;
    }
    case FSK_COMMAND_UNIFORMS:
        gl->BindBufferRange(GL_UNIFORM_BUFFER, DRAW_UNIFORM_SLOT, state->device->uniforms.name,
                            (GLintptr)command->as.data.offset, FSK_MAX_DRAW_UNIFORM_BYTES);
        break;
    case FSK_COMMAND_VERTEX_BUFFER:
        state->vertex_buffers[command->as.buffer.slot] =
            (vertex_buffer){((const gl_buffer *)command->as.buffer.object)->name, command->as.buffer.offset};
        state->attributes_stale = true;
        state->settled_for = NO_DRAW;
        break;
    case FSK_COMMAND_INDEX_BUFFER: set_index_buffer(state, command); break;
    case FSK_COMMAND_VIEWPORT: set_viewport(state, &command->as.viewport); break;
    case FSK_COMMAND_SCISSOR: set_scissor(state, command->as.scissor); break;
    case FSK_COMMAND_STENCIL_REFERENCE:
        state->stencil_reference = (GLint)command->as.value;
        if (state->pipeline) fski_gl_apply_stencil_reference(state->device, state->pipeline, state->stencil_reference);
        break;
    case FSK_COMMAND_BLEND_CONSTANT:
        gl->BlendColor(command->as.color.r, command->as.color.g, command->as.color.b, command->as.color.a);
        break;
    case FSK_COMMAND_CLEAR_STENCIL: clear_stencil(state, (GLint)command->as.value); break;
    case FSK_COMMAND_DRAW: draw(state, &command->as.draw); break;
    case FSK_COMMAND_DRAW_INDEXED: draw_indexed(state, &command->as.draw); break;
    case FSK_COMMAND_DRAW_INDIRECT: draw_indirect(state, command, false); break;
    case FSK_COMMAND_DRAW_INDEXED_INDIRECT: draw_indirect(state, command, true); break;
    case FSK_COMMAND_DISPATCH:
    case FSK_COMMAND_DISPATCH_INDIRECT: dispatch(state, command); break;
    case FSK_COMMAND_BEGIN_QUERY: gl->BeginQuery(GL_ANY_SAMPLES_PASSED, use_query(state, command)); break;
    case FSK_COMMAND_END_QUERY: gl->EndQuery(GL_ANY_SAMPLES_PASSED); break;
    case FSK_COMMAND_TIMESTAMP: gl->QueryCounter(use_query(state, command), GL_TIMESTAMP); break;
    case FSK_COMMAND_PUSH_DEBUG_GROUP:
        fski_gl_push_group(state->device, (const char *)data + command->as.data.offset);
        break;
    case FSK_COMMAND_POP_DEBUG_GROUP: fski_gl_pop_group(state->device); break;
    case FSK_COMMAND_KIND_COUNT: break;
    }
}

static void for_each_bindings(gl_device *device, const fsk_backend_pass *pass,
                              void (*visit)(gl_device *, const gl_bindings *)) {
    for (size_t i = 0; i < pass->command_count; i++)
        if (pass->commands[i].kind == FSK_COMMAND_BINDINGS) visit(device, pass->commands[i].as.bindings.object);
}

fsk_result fski_gl_run_pass(gl_device *device, const fsk_backend_pass *pass) {
    const GladGLContext *gl = &device->gl;
    FSKI_TRY(fski_gl_upload_pass_data(device, pass->data));
    if (*pass->label) fski_gl_push_group(device, pass->label);
    if (device->shadow_count) for_each_bindings(device, pass, fski_gl_fetch_bound_shadows);
    if (pass->target) fski_gl_begin_target(device, pass);
    gl->BindVertexArray(device->vertex_array);

    pass_state state = {.device = device, .gl = gl, .pass = pass};
    for (size_t i = 0; i < pass->command_count; i++) run_command(&state, &pass->commands[i]);

    /* Back to the baseline. */
    if (state.scissor_test) gl->Disable(GL_SCISSOR_TEST);
    set_restart(&state, false);
    if (state.units.active) gl->ActiveTexture(GL_TEXTURE0);
    if (pass->target) fski_gl_end_target(device, pass);
    else if (device->shadow_count) for_each_bindings(device, pass, fski_gl_store_bound_shadows);
    if (*pass->label) fski_gl_pop_group(device);
    return FSK_OK;
}
