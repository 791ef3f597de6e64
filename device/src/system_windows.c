#include "system.h"

#include <errno.h>
#include <wchar.h>
#include <windows.h>

#include <aclapi.h>

enum { MAX_PATH_UNITS = 4096, TEMPORARY_NAME_UNITS = 40, MAX_WRITE_BYTES = 1 << 24 };
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

uint64_t fski_read_clock(void) {
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return (uint64_t)now.QuadPart;
}

static int to_errno(DWORD error) {
    switch (error) {
    case ERROR_SUCCESS: return 0;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return EACCES;
    case ERROR_SHARING_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
    case ERROR_INVALID_NAME: return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    default: return EIO;
    }
}

static int last_error(void) {
    DWORD error = GetLastError();
    return error ? to_errno(error) : EIO;
}

/* Gives the whole path of what is not a folder. One on a drive starts \\?\, which lifts the limit of 260 units. */
static int find_file(const char *path, wchar_t full[MAX_PATH_UNITS]) {
    wchar_t given[MAX_PATH_UNITS];
    if (!*path) return ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, MAX_PATH_UNITS)) return last_error();
    DWORD length = GetFullPathNameW(given, MAX_PATH_UNITS - 4, full, NULL);
    if (!length) return last_error();
    if (length >= MAX_PATH_UNITS - 4) return ENAMETOOLONG;
    if (wcsncmp(full, L"\\\\.\\", 4) == 0) return 0; /* Even asking about a pipe would use it up. */
    if (full[1] == L':') {
        wmemmove(full + 4, full, length + 1);
        wmemcpy(full, L"\\\\?\\", 4);
    }
    DWORD attributes = GetFileAttributesW(full);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : 0;
}

int fski_file_open(const char *path, FILE **stream) {
    wchar_t full[MAX_PATH_UNITS];
    int error = find_file(path, full);
    if (error) return error;
    *stream = _wfopen(full, L"rbN");
    return *stream ? 0 : errno;
}

static int write_and_close(HANDLE file, fsk_data data, bool wait_for_disk) {
    int error = 0;
    for (size_t done = 0; !error && done < data.size;) {
        DWORD count = data.size - done < MAX_WRITE_BYTES ? (DWORD)(data.size - done) : MAX_WRITE_BYTES;
        if (!WriteFile(file, (const char *)data.bytes + done, count, &count, NULL)) error = last_error();
        done += count;
    }
    if (!error && wait_for_disk && !FlushFileBuffers(file)) error = last_error();
    return !CloseHandle(file) && !error ? last_error() : error;
}

/* Not ReplaceFileW(), which takes several steps, and can fail between them with no file under the name. */
static int replace_file(const wchar_t *target, bool exists, PSECURITY_DESCRIPTOR permissions, fsk_data data) {
    wchar_t temporary[MAX_PATH_UNITS + TEMPORARY_NAME_UNITS];
    wchar_t *name = wcsrchr(wcscpy(temporary, target), L'\\') + 1;
    SECURITY_ATTRIBUTES security = {sizeof security, permissions, FALSE};
    HANDLE file = INVALID_HANDLE_VALUE;
    for (int attempt = 0; file == INVALID_HANDLE_VALUE; attempt++) {
        swprintf(name, TEMPORARY_NAME_UNITS, L".frisket-%lu-%d.tmp", GetCurrentProcessId(), attempt);
        file = CreateFileW(temporary, GENERIC_WRITE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file == INVALID_HANDLE_VALUE && (last_error() != EEXIST || attempt == FSKI_MAX_TEMPORARY_NAMES))
            return last_error();
    }
    int error = write_and_close(file, data, exists);
    if (!error && !MoveFileExW(temporary, target, MOVEFILE_REPLACE_EXISTING)) error = last_error();
    if (error) DeleteFileW(temporary);
    return error;
}

int fski_file_put(const char *path, fsk_data data) {
    wchar_t target[MAX_PATH_UNITS];
    int error = find_file(path, target);
    if (error) return error;
    /* Opening what is there follows links, refuses a read-only file, and tells a file from a pipe or a device. */
    HANDLE old = CreateFileW(target, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (old == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? replace_file(target, false, NULL, data) : last_error();
    if (GetFileType(old) != FILE_TYPE_DISK) return write_and_close(old, data, false);

    if (GetFileAttributesW(target) & FILE_ATTRIBUTE_REPARSE_POINT) {
        DWORD length = GetFinalPathNameByHandleW(old, target, MAX_PATH_UNITS, 0);
        error = !length ? last_error() : length >= MAX_PATH_UNITS ? ENAMETOOLONG : 0;
    }
    PSECURITY_DESCRIPTOR permissions = NULL; /* Some file systems have none to keep. */
    GetSecurityInfo(old, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL, NULL, &permissions);
    CloseHandle(old);
    if (!error) error = replace_file(target, true, permissions, data);
    LocalFree(permissions);
    return error;
}
