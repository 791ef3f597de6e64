#include "desktop.h"

void ring_create(ring *self, const sample *app, int32_t width, int32_t height, size_t capacity) {
    *self = (ring){app, width, height, sample_allocate(app, capacity, sizeof *self->frames), capacity};
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
}

void ring_destroy(ring *self) {
    for (size_t i = 0; i < self->capacity; i++) sample_free_picture(self->app, &self->frames[i].picture);
    fsk_host_free(&self->app->host, self->frames);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

static void announce_and_unlock(ring *self) {
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

ring_frame *ring_reserve(ring *self) {
    pthread_mutex_lock(&self->lock);
    while (self->count == self->capacity) pthread_cond_wait(&self->changed, &self->lock);
    ring_frame *frame = &self->frames[(self->first + self->count) % self->capacity];
    pthread_mutex_unlock(&self->lock);
    if (!frame->picture.pixels)
        frame->picture = (fsk_bitmap){self->width, self->height,
                                      sample_allocate(self->app, (size_t)self->width * 4, (size_t)self->height)};
    return frame;
}

void ring_give(ring *self) {
    pthread_mutex_lock(&self->lock);
    self->count += !self->unwanted;
    announce_and_unlock(self);
}

void ring_close(ring *self) {
    pthread_mutex_lock(&self->lock);
    self->closed = true;
    announce_and_unlock(self);
}

bool ring_has(ring *self, size_t count) {
    pthread_mutex_lock(&self->lock);
    while (self->count < count && !self->closed) pthread_cond_wait(&self->changed, &self->lock);
    bool has = self->count >= count;
    pthread_mutex_unlock(&self->lock);
    return has;
}

ring_frame *ring_first(const ring *self) { return &self->frames[self->first]; }

void ring_drop(ring *self) {
    pthread_mutex_lock(&self->lock);
    self->first = (self->first + 1) % self->capacity;
    self->count--;
    announce_and_unlock(self);
}

void ring_drop_all(ring *self) {
    pthread_mutex_lock(&self->lock);
    self->unwanted = true;
    self->count = 0;
    announce_and_unlock(self);
}
