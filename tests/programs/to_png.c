/* to_png FROM TO: lets Pillow judge the codecs. */
#include <frisket/codecs.h>

#include <stdio.h>

static void print_message(void *user, const fsk_message *message) { fprintf(user, "%s\n", message->text); }

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    fsk_host host = {.on_message = print_message, .user = stderr};
    fsk_bitmap bitmap;
    bool done =
        fsk_bitmap_load(&host, argv[1], &bitmap) == FSK_OK && fsk_bitmap_save_png(&host, argv[2], &bitmap) == FSK_OK;
    fsk_bitmap_free(&host, &bitmap);
    return !done;
}
