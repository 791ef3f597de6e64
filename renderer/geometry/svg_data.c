/* Reads SVG path data. */
#include "geometry/number.h"
#include "geometry/path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct parser {
    fsk_path *path;
    const char *data, *next;
    double x, y, start_x, start_y; /* doubles, so that relative commands do not drift */
    double control_x, control_y;   /* the last control point, which S and T reflect */
    char previous;                 /* the last command, in upper case */
    void (*on_segment)(void *user);
    void *user;
} parser;

/* A command's arguments: x and y are coordinates, n is another number, f is a flag. NULL if it is no command. */
static const char *arguments_of(char command) {
    switch (command) {
    case 'M':
    case 'L':
    case 'T': return "xy";
    case 'H': return "x";
    case 'V': return "y";
    case 'C': return "xyxyxy";
    case 'S':
    case 'Q': return "xyxy";
    case 'A': return "nnnffxy";
    case 'Z': return "";
    default: return NULL;
    }
}

/* <ctype.h> follows the locale. */
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static char to_upper(char c) { return (char)(is_lower(c) ? c - 'a' + 'A' : c); }
static bool starts_number(char c) { return fski_is_digit(c) || c == '-' || c == '+' || c == '.'; }

static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\f'; }

static void skip_space(parser *p) {
    while (is_space(*p->next)) p->next++;
}

static bool skip_comma(parser *p) {
    skip_space(p);
    if (*p->next != ',') return false;
    p->next++;
    skip_space(p);
    return true;
}

static bool read_flag(parser *p, double *value) {
    if (*p->next != '0' && *p->next != '1') return false;
    *value = *p->next++ - '0';
    return true;
}

static fsk_result expected(const parser *p, const char *what) {
    unsigned char next = (unsigned char)*p->next;
    char found[16] = "the end";
    if (next >= ' ' && next <= '~') snprintf(found, sizeof found, "'%c'", next);
    else if (next) snprintf(found, sizeof found, "byte 0x%02X", next);
    return fsk_host_fail(&p->path->host, FSK_ERROR_BAD_DATA, "bad path data at character %zu: expected %s, found %s",
                         (size_t)(p->next - p->data) + 1, what, found);
}

/* Reads one set of arguments, and makes the coordinates absolute. */
static fsk_result read_arguments(parser *p, char command, double *values) {
    const char *kinds = arguments_of(to_upper(command));
    for (int i = 0; kinds[i]; i++) {
        if (i > 0) skip_comma(p);
        const char *start = p->next;
        if (kinds[i] == 'f' ? !read_flag(p, &values[i]) : !fski_read_number(&p->next, &values[i])) {
            char what[64];
            snprintf(what, sizeof what, "%s as argument %d of '%c'", kinds[i] == 'f' ? "0 or 1" : "a number", i + 1,
                     command);
            return expected(p, what);
        }
        if (is_lower(command)) values[i] += kinds[i] == 'x' ? p->x : kinds[i] == 'y' ? p->y : 0;
        if (fabs(values[i]) > FLT_MAX) {
            p->next = start;
            return expected(p, "a number that a float can hold");
        }
    }
    return FSK_OK;
}

static void add_cubic(parser *p, double x1, double y1, const double *rest) {
    fsk_path_cubic_to(p->path, (float)x1, (float)y1, (float)rest[0], (float)rest[1], (float)p->x, (float)p->y);
    p->control_x = rest[0];
    p->control_y = rest[1];
}

static void add_quad(parser *p, double control_x, double control_y) {
    fsk_path_quad_to(p->path, (float)control_x, (float)control_y, (float)p->x, (float)p->y);
    p->control_x = control_x;
    p->control_y = control_y;
}

static void run_command(parser *p, char command, const double *v) {
    bool smooth = command == 'S' ? p->previous == 'C' || p->previous == 'S' : p->previous == 'Q' || p->previous == 'T';
    double mirror_x = smooth ? 2 * p->x - p->control_x : p->x, mirror_y = smooth ? 2 * p->y - p->control_y : p->y;
    const char *kinds = arguments_of(command);
    for (int i = 0; kinds[i]; i++) {
        if (kinds[i] == 'x') p->x = v[i];
        if (kinds[i] == 'y') p->y = v[i];
    }

    switch (command) {
    case 'M':
        fsk_path_move_to(p->path, (float)p->x, (float)p->y);
        p->start_x = p->x;
        p->start_y = p->y;
        break;
    case 'Z':
        fsk_path_close(p->path);
        p->x = p->start_x;
        p->y = p->start_y;
        break;
    case 'C': add_cubic(p, v[0], v[1], v + 2); break;
    case 'S': add_cubic(p, mirror_x, mirror_y, v); break;
    case 'Q': add_quad(p, v[0], v[1]); break;
    case 'T': add_quad(p, mirror_x, mirror_y); break;
    case 'A':
        fsk_path_elliptical_arc_to(p->path, (float)v[0], (float)v[1], (float)fmod(v[2], 360) * (FSK_PI / 180),
                                   v[3] != 0, v[4] != 0, (float)p->x, (float)p->y);
        break;
    default: fsk_path_line_to(p->path, (float)p->x, (float)p->y); break;
    }
    p->previous = command;
}

/* Reads a command's letter, and every set of arguments that follows it. */
static fsk_result read_command(parser *p) {
    char command = *p->next;
    if (!p->previous && to_upper(command) != 'M') return expected(p, "'M' or 'm' to start the path");
    if (!arguments_of(to_upper(command))) return expected(p, "a command");
    p->next++;
    skip_space(p);
    for (;;) {
        double values[7] = {0};
        fsk_result result = read_arguments(p, command, values);
        if (result != FSK_OK) return result;
        run_command(p, to_upper(command), values);
        if (p->on_segment) p->on_segment(p->user);
        /* A comma before the next command is outside the grammar, but browsers take it, and so files have it. */
        skip_comma(p);
        if (to_upper(command) == 'Z' || !starts_number(*p->next)) return FSK_OK;
        if (to_upper(command) == 'M') command = is_lower(command) ? 'l' : 'L';
    }
}

fsk_result fsk_path_add_svg(fsk_path *path, const char *data) {
    return fsk_path_add_svg_segments(path, data, NULL, NULL);
}

fsk_result fsk_path_add_svg_segments(fsk_path *path, const char *data, void (*on_segment)(void *user), void *user) {
    if (!data) return fsk_host_fail(&path->host, FSK_ERROR_INVALID_ARGUMENT, "fsk_path_add_svg: `data` is NULL");
    parser p = {.path = path, .data = data, .next = data, .on_segment = on_segment, .user = user};
    if (strncmp(data, "\xEF\xBB\xBF", 3) == 0) p.next += 3; /* a byte-order mark, from a file */
    for (skip_space(&p); *p.next;) {
        fsk_result result = read_command(&p);
        if (result != FSK_OK) return result;
    }
    if (path->out_of_memory)
        return fsk_host_fail(&path->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_path_add_svg: out of memory");
    return FSK_OK;
}
