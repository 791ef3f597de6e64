// The jobs on QImage and QSvgRenderer. The variant is "gl" for QPainter's OpenGL engine, or "raster" for its other.
#include "../qt_surface.h"
#include "jobs.h"

#include <QSvgRenderer>

namespace {

QtSurface *surface;
QImage *frame, *picture;
bool on_gl;

} // namespace

bool library_start(const char *variant, int side) {
    surface = QtSurface::open({side, side}, true);
    on_gl = std::strcmp(variant, "gl") == 0;
    frame = new QImage(side, side, on_gl ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_ARGB32_Premultiplied);
    picture = new QImage();
    return surface != nullptr;
}

bool library_load(const char *path) {
    *picture = QImage();
    return picture->load(path);
}

bool library_save(const char *path) {
    picture->reinterpretAsFormat(picture->format() == QImage::Format_RGB32 ? QImage::Format_ARGB32 : picture->format());
    return picture->save(path, "PNG");
}

bool library_load_svg(const char *path, bool draw) {
    QSvgRenderer svg{QString(path)};
    if (!draw) return svg.isValid();
    QPainter painter;
    if (on_gl) {
        surface->begin(painter, Qt::white);
    } else {
        frame->fill(Qt::white);
        painter.begin(frame);
    }
    svg.render(&painter, frame->rect());
    if (on_gl) {
        surface->end(painter);
        surface->wait();
    }
    return svg.isValid();
}

void library_keep_frame(void) {
    if (on_gl) surface->read(frame->bits());
    *picture = *frame;
}
