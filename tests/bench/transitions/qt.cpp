// The cross-fade and the wipe by QPainter, on its OpenGL engine. The variant "qt-noaa" has no multisampling.
#include "../qt_surface.h"
#include "workloads.h"

#include <cstdlib>

namespace {

QtSurface *surface;
QImage *images;

bool is(const workload *work, const char *effect) { return std::strcmp(work->effect, effect) == 0; }

QRectF slice(const QRectF &rect, qreal from, qreal to) {
    return {rect.x() + from * rect.width(), rect.y(), (to - from) * rect.width(), rect.height()};
}

} // namespace

bool library_begin(const char *variant, const workload *work, uint8_t *const pictures[2]) {
    if (!is(work, "fade") && !is(work, "wipe")) return false;
    surface = QtSurface::open({work->width, work->height}, std::strcmp(variant, "qt-noaa") != 0);
    if (!surface) std::_Exit(1);
    images = new QImage[2];
    for (int i = 0; i < 2; i++)
        images[i] = QImage(pictures[i], work->picture_width, work->picture_height, QImage::Format_RGBX8888);
    return true;
}

void library_draw(const workload *work) {
    QPainter painter;
    surface->begin(painter, Qt::black);
    for (int i = 0; i < 2 && work->video; i++) images[i].bits(); // Asking to write makes Qt drop its texture.
    QSizeF size = QSizeF(work->width, work->height) / work->tiles;
    for (int i = 0; i < 2; i++) {
        bool fades = is(work, "fade");
        qreal from = fades || i ? 0 : PROGRESS, to = fades || !i ? 1 : PROGRESS;
        painter.setOpacity(fades && i ? PROGRESS : 1);
        for (int y = 0; y < work->tiles; y++)
            for (int x = 0; x < work->tiles; x++)
                painter.drawImage(slice({{x * size.width(), y * size.height()}, size}, from, to), images[i],
                                  slice(images[i].rect(), from, to));
    }
    surface->end(painter);
    surface->wait();
}

void library_end(const workload * /*work*/, uint8_t *rgba) {
    surface->read(rgba);
    delete[] images;
}
