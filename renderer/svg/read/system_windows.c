#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

const char *fski_svg_last_separator(const char *path) {
    const char *last = NULL;
    for (; (path = strpbrk(path, "/\\")); path++) last = path;
    return last;
}

/* Like realpath(), for a folder or a plain file. Returns the length, or 0. */
static size_t resolve(const char *path, bool is_folder, wchar_t real[SVG_PATH_BYTES]) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, real, SVG_PATH_BYTES)) return 0;
    HANDLE file = CreateFileW(real, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              is_folder ? FILE_FLAG_BACKUP_SEMANTICS : 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 0;
    DWORD length = GetFileType(file) == FILE_TYPE_DISK ? GetFinalPathNameByHandleW(file, real, SVG_PATH_BYTES, 0) : 0;
    CloseHandle(file);
    return length < SVG_PATH_BYTES ? length : 0;
}

bool fski_svg_find_within(const char *folder, const char *path, char found[SVG_PATH_BYTES]) {
    /* An absolute path is /C:/NAME. Any other could name another machine, which opening it would call. */
    bool absolute = path[0] == '/';
    if (absolute && (!path[1] || path[2] != ':')) return false;
    int length =
        snprintf(found, SVG_PATH_BYTES, "%s%s%s", absolute ? "" : folder, absolute ? "" : "/", path + absolute);
    if (length < 0 || length >= SVG_PATH_BYTES) return false;

    wchar_t real_folder[SVG_PATH_BYTES], real[SVG_PATH_BYTES];
    size_t shared = resolve(folder, true, real_folder);
    if (!shared || !resolve(found, false, real)) return false;
    if (real_folder[shared - 1] == L'\\') shared--; /* A drive's root. */
    if (wcsncmp(real, real_folder, shared) != 0 || real[shared] != L'\\') return false;
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, real, -1, found, SVG_PATH_BYTES, NULL, NULL) != 0;
}

/* Returns 0 for a name that has none. */
static UINT find_code_page(const char *name) {
    static const struct {
        const char *start;
        UINT page; /* A number after `start` is added to it. */
    } known[] = {{"windows-", 0},   {"cp", 0},         {"ibm", 0},          {"iso-8859-", 28590},
                 {"koi8-r", 20866}, {"koi8-u", 21866}, {"macintosh", 10000}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        size_t length = strlen(known[i].start);
        if (_strnicmp(name, known[i].start, length) != 0) continue;
        char *end;
        unsigned long number = strtoul(name + length, &end, 10);
        return *end ? 0 : known[i].page + (UINT)number;
    }
    return 0;
}

bool fski_svg_map_encoding(const char *name, int code_points[256]) {
    UINT page = find_code_page(name);
    CPINFO info;
    /* The first few numbers stand for whatever the machine is set to. */
    if (page <= CP_THREAD_ACP || !GetCPInfo(page, &info) || info.MaxCharSize != 1) return false;
    for (int i = 0; i < 256; i++) {
        char byte = (char)i;
        wchar_t unit;
        code_points[i] = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, &byte, 1, &unit, 1) ? unit : -1;
    }
    return true;
}
