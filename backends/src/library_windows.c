#include "library.h"

#include <string.h>
#include <windows.h>

enum { MAX_PATH_UNITS = 4096 };

static const char *explain(DWORD error) {
    switch (error) {
    case ERROR_MOD_NOT_FOUND: return "the DLL, or one that it needs, was not found";
    case ERROR_PROC_NOT_FOUND: return "a DLL that it needs lacks a function";
    case ERROR_BAD_EXE_FORMAT: return "it is no DLL for this processor";
    case ERROR_NO_UNICODE_TRANSLATION: return "its name is not UTF-8";
    default: return "Windows refused to load it";
    }
}

void *fski_library_open(const char *path, const char **cause) {
    wchar_t given[MAX_PATH_UNITS], full[MAX_PATH_UNITS];
    HMODULE library = NULL;
    DWORD callers_mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &callers_mode); /* A bad file would bring up a dialog. */
    /* As with dlopen(), a bare name is looked for, though never in the current folder, and a path is not. */
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, MAX_PATH_UNITS)) {
        DWORD length = strpbrk(path, "/\\") ? GetFullPathNameW(given, MAX_PATH_UNITS, full, NULL) : 0;
        library = length && length < MAX_PATH_UNITS ? LoadLibraryExW(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
                                                    : LoadLibraryExW(given, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    }
    if (!library) *cause = explain(GetLastError());
    SetThreadErrorMode(callers_mode, NULL);
    return library;
}

void *fski_library_find_data(void *library, const char *name) {
    return (void *)(uintptr_t)GetProcAddress(library, name);
}

fsk_proc fski_library_find_proc(void *library, const char *name) { return (fsk_proc)GetProcAddress(library, name); }

void fski_library_close(void *library) { FreeLibrary(library); }
