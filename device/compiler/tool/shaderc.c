/* frisket-shaderc: the compiler as a build tool. */
#include "shader_pack_format.h"
#include "text.h"

#include <frisket/compiler.h>
#include <frisket/file.h>

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

static const char HELP[] =
    "Usage: frisket-shaderc [OPTIONS] -o OUTPUT (A.vert A.frag | A.glsl | A.comp)\n"
    "Compiles GLSL 450 into a shader pack, which runs on every backend.\n"
    "A .glsl file holds both stages, under #ifdef FSK_VERTEX and #ifdef FSK_FRAGMENT.\n"
    "\n"
    "  -o, --output FILE    the pack; or, if FILE ends in .h, a C header that holds it\n"
    "  -D NAME[=VALUE]      define a macro\n"
    "  -I FOLDER            look here too for #include files\n"
    "      --language NAME  store only spirv, glsl or glsl-es; may be repeated (default: all)\n"
    "      --name NAME      call the header's array NAME_pack (default: FILE's name, up to its first dot)\n"
    "      --depfile FILE   list the files read, for Make or Ninja\n"
    "  -h, --help           show this help\n";

typedef struct command {
    fsk_compile_desc desc;
    const char **defines, **folders;
    const char *output, *name, *depfile;
    bool help;
} command;

static void print_message(void *user, const fsk_message *message) {
    (void)user;
    fprintf(stderr, "%s\n", message->text);
}

static const fsk_host HOST = {.on_message = print_message};

static bool refuse(const char *cause, const char *subject) {
    fprintf(stderr, "frisket-shaderc: %s%s; see --help\n", cause, subject);
    return false;
}

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static bool add_source(fsk_compile_desc *desc, const char *path) {
    bool both = ends_with(path, ".glsl"), known = false;
    fsk_shader_source *sources[] = {&desc->vertex, &desc->fragment, &desc->compute};
    const bool holds[] = {both || ends_with(path, ".vert"), both || ends_with(path, ".frag"), ends_with(path, ".comp")};
    for (int stage = 0; stage < 3; stage++) {
        if (!holds[stage]) continue;
        if (sources[stage]->path) return refuse("a stage is given twice, the second time by ", path);
        sources[stage]->path = path;
        known = true;
    }
    return known || refuse("a source must end in .vert, .frag, .glsl or .comp, unlike ", path);
}

static bool add_language(fsk_compile_desc *desc, const char *name) {
    for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++) {
        if (strcmp(name, FSKI_LANGUAGE_NAMES[language]) != 0) continue;
        desc->languages |= 1U << language;
        return true;
    }
    return refuse("--language takes spirv, glsl or glsl-es, not ", name);
}

static bool parse_arguments(int count, char **arguments, command *self) {
    static const struct option OPTIONS[] = {
        {"output", required_argument, NULL, 'o'}, {"language", required_argument, NULL, 'l'},
        {"name", required_argument, NULL, 'n'},   {"depfile", required_argument, NULL, 'd'},
        {"help", no_argument, NULL, 'h'},         {0}};
    fsk_compile_desc *desc = &self->desc;
    for (int option; (option = getopt_long(count, arguments, "o:D:I:h", OPTIONS, NULL)) != -1;) {
        switch (option) {
        case 'o': self->output = optarg; break;
        case 'l':
            if (!add_language(desc, optarg)) return false;
            break;
        case 'n': self->name = optarg; break;
        case 'd': self->depfile = optarg; break;
        case 'D': self->defines[desc->define_count++] = optarg; break;
        case 'I': self->folders[desc->include_folder_count++] = optarg; break;
        case 'h': self->help = true; return true;
        default: return false; /* getopt_long() has said why. */
        }
    }
    for (int i = optind; i < count; i++)
        if (!add_source(desc, arguments[i])) return false;
    bool drawing = !desc->compute.path;
    if ((desc->vertex.path != NULL) != drawing || (desc->fragment.path != NULL) != drawing)
        return refuse("give a .vert and a .frag file, one .glsl file, or one .comp file", "");
    if (!self->output) return refuse("give the output file with -o", "");
    bool source = ends_with(self->output, ".vert") || ends_with(self->output, ".frag") ||
                  ends_with(self->output, ".glsl") || ends_with(self->output, ".comp");
    return !source || refuse("the output would overwrite a shader's source: ", self->output);
}

static void add_make_path(fski_text *text, const char *path) {
    for (; *path; path++) {
        if (*path == ' ' || *path == '#') fski_text_add(text, "\\");
        if (*path == '$') fski_text_add(text, "$");
        fski_text_append(text, path, 1);
    }
}

static void add_dependency(void *rule, const char *path) {
    fski_text_add(rule, " ");
    add_make_path(rule, path);
}

static void add_identifier(fski_text *text, const command *self) {
    const char *slash = strrchr(self->output, '/');
    const char *name = self->name ? self->name : slash ? slash + 1 : self->output;
    if (*name >= '0' && *name <= '9') fski_text_add(text, "shader_");
    for (; *name && (self->name || *name != '.'); name++)
        fski_text_append(text, fski_word_length(name) ? name : "_", 1);
    fski_text_add(text, "_pack");
}

static void add_header(fski_text *text, const command *self, fsk_data pack) {
    enum { BYTES_IN_A_LINE = 24 };
    fski_text_add(text, "/* Made by frisket-shaderc. */\n#pragma once\n\nstatic const unsigned char ");
    add_identifier(text, self);
    fski_text_add(text, "[] = {");
    for (size_t i = 0; i < pack.size; i++) {
        char number[16];
        snprintf(number, sizeof number, "%s%u,", i % BYTES_IN_A_LINE ? "" : "\n    ", ((const uint8_t *)pack.bytes)[i]);
        fski_text_add(text, number);
    }
    fski_text_add(text, "\n};\n");
}

static bool save(const char *path, const fski_text *text) {
    if (text->failed) fsk_host_fail(&HOST, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    return !text->failed && fsk_file_write(&HOST, path, (fsk_data){text->bytes, text->size}) == FSK_OK;
}

static bool build(const command *self) {
    fski_text rule = {0}, output = {0};
    add_make_path(&rule, self->output);
    fski_text_add(&rule, ":");
    fsk_compile_desc desc = self->desc;
    desc.on_file = add_dependency;
    desc.user = &rule;

    fsk_compiler *compiler;
    fsk_data pack;
    bool done =
        fsk_compiler_create(&HOST, &compiler) == FSK_OK && fsk_compiler_compile(compiler, &desc, &pack) == FSK_OK;
    if (done) {
        fski_text_add(&rule, "\n");
        if (self->name || ends_with(self->output, ".h")) add_header(&output, self, pack);
        else fski_text_append(&output, pack.bytes, pack.size);
        done = (!self->depfile || save(self->depfile, &rule)) && save(self->output, &output);
    }
    fsk_compiler_destroy(compiler);
    fski_text_free(&rule);
    fski_text_free(&output);
    return done;
}

int main(int count, char **arguments) {
    const char **lists = fsk_host_allocate(NULL, 2 * (size_t)count, sizeof *lists);
    if (!lists) {
        fputs("frisket-shaderc: out of memory\n", stderr);
        return EXIT_FAILED;
    }
    command self = {.defines = lists, .folders = lists + count};
    self.desc = (fsk_compile_desc){.defines = self.defines, .include_folders = self.folders};
    int status = EXIT_DONE;
    if (!parse_arguments(count, arguments, &self)) status = EXIT_USAGE;
    else if (self.help) fputs(HELP, stdout);
    else if (!build(&self)) status = EXIT_FAILED;
    fsk_host_free(NULL, lists);
    return status;
}
