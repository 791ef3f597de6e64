/* Files on Windows. It works in the current folder, which test_windows.py fills beforehand and inspects afterwards. */
#include "svg/read/system.h"

#include <frisket/backends.h>
#include <frisket/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static char message[1024];

static void keep_message(void *user, const fsk_message *given) {
    (void)user;
    snprintf(message, sizeof message, "%s", given->text);
}

static const fsk_host host = {.on_message = keep_message};

static void check(bool holds, int line, const char *text) {
    if (holds) return;
    fprintf(stderr, "files.c:%d: %s (last message: %s)\n", line, text, message);
    exit(1);
}
#define CHECK(condition) check(condition, __LINE__, #condition)

static fsk_result put(const char *path, const char *text) {
    return fsk_file_write(&host, path, (fsk_data){text, strlen(text)});
}

static bool holds(const char *path, const char *text) {
    fsk_file file;
    bool same = fsk_file_read(&host, path, 100, NULL, &file) == FSK_OK && strcmp((char *)file.bytes, text) == 0;
    fsk_host_free(&host, file.bytes);
    return same;
}

static bool refused(fsk_result result, const char *cause) { return result == FSK_ERROR_IO && strstr(message, cause); }

static void names_are_utf8(void) {
    CHECK(holds("папка\\絵🎨.txt", "a\r\n\x1Az"));
    CHECK(put("папка/新しい.txt", "first\n") == FSK_OK);
    CHECK(put("папка/新しい.txt", "second\n") == FSK_OK);
    CHECK(refused(put("caf\xE9.txt", ""), "not UTF-8"));

    fsk_plugin *plugin;
    CHECK(fsk_plugin_load(&host, "папка/追跡.dll", &plugin) == FSK_OK);
    CHECK(strcmp(fsk_plugin_get_backend(plugin)->name, "trace") == 0);
    fsk_plugin_unload(plugin);
    CHECK(refused(fsk_plugin_load(&host, "missing.dll", &plugin), "was not found"));
}

static void paths_may_be_long(void) {
    char path[400];
    snprintf(path, sizeof path, "%0200d/%0100d", 0, 0);
    CHECK(put(path, "old") == FSK_OK && put(path, "long") == FSK_OK && holds(path, "long"));
}

static void a_failed_write_leaves_the_old_file(void) {
    /* This reader lets others write, but not replace, so the very last step fails. */
    HANDLE reader =
        CreateFileW(L"held.txt", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, 0);
    CHECK(reader != INVALID_HANDLE_VALUE);
    CHECK(refused(put("held.txt", "new"), "held.txt: cannot write"));
    CloseHandle(reader);
    CHECK(holds("held.txt", "old"));
}

static void folders_and_devices_are_not_replaced(void) {
    CHECK(refused(put("папка", ""), "it is a folder"));
    CHECK(!holds("папка", "") && strstr(message, "it is a folder"));
    CHECK(refused(put("nowhere/a.txt", ""), "No such file"));
    CHECK(put("NUL", "lost") == FSK_OK);
}

static void svg_links_stay_within_their_folder(void) {
    char found[SVG_PATH_BYTES], url_path[SVG_PATH_BYTES];
    CHECK(fski_svg_find_within("папка\\", "../папка/絵🎨.txt", found) && holds(found, "a\r\n\x1Az"));
    snprintf(url_path, sizeof url_path, "/%s", found + strlen("\\\\?\\"));
    CHECK(fski_svg_find_within("папка", url_path, found));
    static const char *const outside[] = {"../held.txt", "..\\held.txt", "../папка2/a.txt", "/held.txt", "NUL", "."};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++)
        CHECK(!fski_svg_find_within("папка", outside[i], found));
    CHECK(strcmp(fski_svg_last_separator("a/b\\c.svg"), "\\c.svg") == 0);
}

static void svg_encodings_are_known(void) {
    int points[256];
    CHECK(fski_svg_map_encoding("Windows-1252", points) && points['A'] == 'A' && points[0x80] == 0x20AC);
    CHECK(fski_svg_map_encoding("ISO-8859-2", points) && points[0xA1] == 0x104);
    CHECK(fski_svg_map_encoding("KOI8-R", points) && points[0xC1] == 0x430);
    CHECK(!fski_svg_map_encoding("cp932", points) && !fski_svg_map_encoding("cp", points));
}

int main(void) {
    names_are_utf8();
    paths_may_be_long();
    a_failed_write_leaves_the_old_file();
    folders_and_devices_are_not_replaced();
    svg_links_stay_within_their_folder();
    svg_encodings_are_known();
    return 0;
}
