/* From the author's files to one preprocessed text for each stage. */
#include "job.h"

#include <frisket/file.h>

#include <stdio.h>
#include <string.h>

static const char *skip_byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

/* Gives text with no byte-order mark, whose lines all end in a bare newline. */
static void add_clean_text(fski_text *clean, const char *text) {
    for (text = skip_byte_order_mark(text); *text;) {
        size_t length = strcspn(text, "\r");
        fski_text_append(clean, text, length);
        text += length;
        if (*text && *++text != '\n') fski_text_add(clean, "\n");
    }
    fski_text_add(clean, "\n");
}

static bool is_text(fsk_data bytes) { return !memchr(bytes.bytes, 0, bytes.size); }

static fsk_result read_source(const fski_job *job, const fsk_host *host, const char *path, fski_text *clean) {
    fsk_file file;
    FSKI_TRY(fsk_file_read(host, path, FSK_MAX_SHADER_BYTES, is_text, &file));
    if (job->desc->on_file) job->desc->on_file(job->desc->user, path);
    bool text = is_text((fsk_data){file.bytes, file.size});
    if (text) add_clean_text(clean, (const char *)file.bytes);
    fsk_host_free(host, file.bytes);
    return text ? FSK_OK : fsk_host_fail(host, FSK_ERROR_BAD_DATA, "%s: this is not GLSL text in UTF-8", path);
}

/* ---- #include ---- */

typedef struct includer {
    const fski_job *job;
    size_t count;
    bool out_of_memory;
    char fault[1024]; /* shaderc reports it, at the line of the #include. */
    shaderc_include_result refusal;
} includer;

typedef struct included_file {
    shaderc_include_result result;
    fski_text path, text;
} included_file;

static void *reallocate_for_job(void *user, void *block, size_t size) {
    const fsk_host *host = ((includer *)user)->job->host;
    return host->reallocate(host->user, block, size);
}

static void keep_first_fault(void *user, const fsk_message *message) {
    includer *self = user;
    if (!self->fault[0]) snprintf(self->fault, sizeof self->fault, "%s", message->text);
}

static void release_include(void *user, shaderc_include_result *result) {
    included_file *file = result->user_data;
    if (!file) return;
    fski_text_free(&file->path);
    fski_text_free(&file->text);
    fsk_host_free(((includer *)user)->job->host, file);
}

static fsk_result read_beside(includer *self, const char *folder, size_t length, const char *name,
                              included_file *file) {
    file->path.size = 0;
    if (name[0] != '/' && length > 0) {
        fski_text_append(&file->path, folder, length);
        if (folder[length - 1] != '/') fski_text_add(&file->path, "/");
    }
    fski_text_add(&file->path, name);
    if (file->path.failed) return FSK_ERROR_OUT_OF_MEMORY;
    fsk_host host = {self->job->host->reallocate ? reallocate_for_job : NULL, keep_first_fault, self};
    fsk_result result = read_source(self->job, &host, file->path.bytes, &file->text);
    return file->text.failed ? FSK_ERROR_OUT_OF_MEMORY : result;
}

static fsk_result find_include(includer *self, const char *name, const char *from, included_file *file) {
    const fsk_compile_desc *desc = self->job->desc;
    fsk_result result = FSK_ERROR_IO;
    if (from) {
        const char *slash = strrchr(from, '/');
        result = read_beside(self, from, slash ? (size_t)(slash + 1 - from) : 0, name, file);
    }
    for (size_t i = 0; result == FSK_ERROR_IO && i < desc->include_folder_count; i++) {
        self->fault[0] = 0;
        result = read_beside(self, desc->include_folders[i], strlen(desc->include_folders[i]), name, file);
    }
    if (!self->fault[0]) snprintf(self->fault, sizeof self->fault, "%s: no include folder was given", name);
    return result;
}

static shaderc_include_result *resolve_include(void *user, const char *name, int type, const char *from, size_t depth) {
    includer *self = user;
    /* glslang asks again for a "name" that failed, as <name>, and reports the second answer. */
    if (self->refusal.content) return &self->refusal;
    self->fault[0] = 0;
    if (depth > FSK_MAX_INCLUDE_DEPTH || self->count >= FSK_MAX_INCLUDES) {
        snprintf(self->fault, sizeof self->fault, "includes go over %d deep or %d in all; does %s include itself?",
                 FSK_MAX_INCLUDE_DEPTH, FSK_MAX_INCLUDES, name);
    } else {
        self->count++;
        included_file *file = fsk_host_allocate(self->job->host, 1, sizeof *file);
        fsk_result result = FSK_ERROR_OUT_OF_MEMORY;
        if (file) {
            file->path.host = file->text.host = self->job->host;
            result = find_include(self, name, type == shaderc_include_type_relative ? from : NULL, file);
            file->result =
                (shaderc_include_result){file->path.bytes, file->path.size, file->text.bytes, file->text.size, file};
            if (result == FSK_OK) return &file->result;
            release_include(self, &file->result);
        }
        self->out_of_memory |= result == FSK_ERROR_OUT_OF_MEMORY;
    }
    self->refusal = (shaderc_include_result){"", 0, self->fault, strlen(self->fault), NULL};
    return &self->refusal;
}

/* ---- Preprocessing ---- */

static void add_define(shaderc_compile_options_t options, const char *define) {
    size_t length = strcspn(define, "=");
    const char *value = define[length] ? define + length + 1 : "1";
    shaderc_compile_options_add_macro_definition(options, define, length, value, strlen(value));
}

static fsk_result preprocess(fski_job *job, fski_unit *unit, const fski_text *text) {
    static const char *const STAGE_MACROS[] = {"FSK_VERTEX", "FSK_FRAGMENT", "FSK_COMPUTE"};
    shaderc_compile_options_t options = text->failed ? NULL : shaderc_compile_options_initialize();
    if (!options) return fski_job_out_of_memory(job);
    add_define(options, STAGE_MACROS[unit->stage]);
    for (size_t i = 0; i < job->desc->define_count; i++) add_define(options, job->desc->defines[i]);
    includer includes = {.job = job};
    shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include, &includes);
    shaderc_compilation_result_t result = shaderc_compile_into_preprocessed_text(
        job->shaderc, text->bytes, text->size, fski_unit_kind(unit), unit->path, "main", options);
    shaderc_compile_options_release(options);
    if (includes.out_of_memory) {
        shaderc_result_release(result);
        result = NULL;
    }
    return fski_job_collect(job, result, &unit->source);
}

/* A #version can only come first, after any comments. */
static bool states_version(const char *text) {
    for (;;) {
        text += strspn(text, " \t\n\v\f");
        const char *closer = strncmp(text, "//", 2) == 0 ? "\n" : strncmp(text, "/*", 2) == 0 ? "*/" : NULL;
        const char *end = closer ? strstr(text + 2, closer) : NULL;
        if (!end) return *text == '#' && strncmp(text + 1 + strspn(text + 1, " \t"), "version", 7) == 0;
        text = end + strlen(closer);
    }
}

static fsk_result check_reserved_names(const fski_job *job, const fski_unit *unit) {
    static const char *const PREFIXES[] = {
        "fsk_block",         "fsk_texture", "fsk_varying", FSK_GLSL_DRAW_UNIFORMS, FSK_GLSL_FIRST_INSTANCE,
        FSK_GLSL_BASE_VERTEX};
    for (const char *at = unit->source.bytes; (at = fski_next_word(at)); at += fski_word_length(at)) {
        for (size_t i = 0; i < FSKI_COUNT(PREFIXES); i++) {
            if (strncmp(at, PREFIXES[i], strlen(PREFIXES[i])) != 0) continue;
            char word[256];
            snprintf(word, sizeof word, "%.*s", (int)fski_word_length(at), at);
            return fski_job_refuse(job, unit, word, "names that start with `%s` are reserved; rename `%s`", PREFIXES[i],
                                   word);
        }
    }
    return FSK_OK;
}

static const char *find_body_of_main(const char *source) {
    for (const char *at = source; (at = fski_find_word(at, "main")); at += strlen("main")) {
        const char *next = at + strcspn(at, "{;");
        if (*next == '{' && memchr(at, '(', (size_t)(next - at))) return next + 1;
    }
    return NULL;
}

/* Inserts with no newline, so that lines keep their numbers. */
static void insert_at(fski_text *source, const char *at, const char *code) {
    fski_text_splice(source, (size_t)(at - source->bytes), 0, code, strlen(code));
}

/* The point size is undefined unless written. Writing it first leaves the author's own write the last word. */
static void default_point_size(fski_text *source, const char *body) {
    insert_at(source, body, " gl_PointSize = 1.0;");
    const char *block = fski_find_word(source->bytes, "gl_PerVertex");
    const char *end = block ? strchr(block, '}') : NULL;
    const char *member = end ? fski_find_word(block, "gl_PointSize") : NULL;
    if (member && member > end) insert_at(source, end, " float gl_PointSize; ");
}

fsk_result fski_source_preprocess(fski_job *job, fski_unit *unit, fsk_shader_source source) {
    if (source.text && strlen(source.text) > FSK_MAX_SHADER_BYTES)
        return fsk_host_fail(job->host, FSK_ERROR_LIMIT, "%s: the source is too large: the limit is %d bytes",
                             unit->path, FSK_MAX_SHADER_BYTES);
    fski_text text = {.host = job->host};
    fsk_result result = FSK_OK;
    if (source.text) add_clean_text(&text, source.text);
    else result = read_source(job, job->host, source.path, &text);
    if (text.bytes && !states_version(text.bytes)) insert_at(&text, text.bytes, "#version 450\n#line 1\n");
    if (result == FSK_OK) result = preprocess(job, unit, &text);
    fski_text_free(&text);
    FSKI_TRY(result);
    FSKI_TRY(check_reserved_names(job, unit));

    static const char *const STAGE_NAMES[] = {"vertex", "fragment", "compute"};
    const char *body = find_body_of_main(unit->source.bytes);
    if (!body) return fski_job_refuse(job, unit, NULL, "the %s stage has no main()", STAGE_NAMES[unit->stage]);
    if (unit->stage == FSK_STAGE_VERTEX) default_point_size(&unit->source, body);
    return unit->source.failed ? fski_job_out_of_memory(job) : FSK_OK;
}
