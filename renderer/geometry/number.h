/* Reads numbers as SVG and CSS write them. strtod follows the locale, and also takes hexadecimal and "inf". */
#ifndef FRISKET_GEOMETRY_NUMBER_H
#define FRISKET_GEOMETRY_NUMBER_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

static inline bool fski_is_digit(char c) { return c >= '0' && c <= '9'; }

static inline double fski_read_sign(const char **text) {
    if (**text != '-' && **text != '+') return 1;
    return *(*text)++ == '-' ? -1 : 1;
}

/* Most numbers have a few decimal places, and a division is far quicker than pow(). */
static inline double fski_times_ten_to(double digits, double exponent) {
    static const double POWERS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return exponent <= 0 && exponent > -10 ? digits / POWERS[(int)-exponent] : digits * pow(10, exponent);
}

/* False once there are more digits than a double can tell apart. */
static inline bool fski_append_digit(int64_t *digits, char digit) {
    if (*digits >= INT64_C(100000000000000000)) return false;
    *digits = *digits * 10 + (digit - '0');
    return true;
}

/* Moves `*cursor` past the number, if there is one. The value may be infinite. */
static inline bool fski_read_number(const char **cursor, double *value) {
    const char *text = *cursor;
    double sign = fski_read_sign(&text);
    if (!fski_is_digit(text[*text == '.'])) return false;
    int64_t digits = 0, places = 0;
    for (; fski_is_digit(*text); text++) places += !fski_append_digit(&digits, *text);
    if (*text == '.')
        for (text++; fski_is_digit(*text); text++) places -= fski_append_digit(&digits, *text);
    double exponent = (double)places;
    if ((*text == 'e' || *text == 'E') && fski_is_digit(text[text[1] == '-' || text[1] == '+' ? 2 : 1])) {
        text++;
        double power_sign = fski_read_sign(&text), power = 0;
        for (; fski_is_digit(*text); text++) power = fmin(power * 10 + (*text - '0'), 1e15);
        exponent += power_sign * power;
    }
    *value = digits == 0 ? 0 : sign * fski_times_ten_to((double)digits, exponent);
    *cursor = text;
    return true;
}

#endif
