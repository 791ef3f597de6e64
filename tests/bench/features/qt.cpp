// The workloads that QPainter has calls for, on its OpenGL engine. It has no layers, shadows or mipmaps.
#include "../qt_surface.h"
#include "workloads.h"

namespace {

QtSurface *surface;
QImage *photo, *tile;

QColor translucent(uint32_t rgb) { return QColor::fromRgba(rgb | static_cast<uint32_t>(ALPHA) << 24); }

QBrush ramp(QGradient gradient, QColor from, QColor to) {
    gradient.setStops({{0, from}, {1, to}});
    return gradient;
}

QBrush brush_for(feature kind, const QRectF &rect, QColor color) {
    QColor end = translucent(GRADIENT_END);
    switch (kind) {
    case FEATURE_LINEAR: return ramp(QLinearGradient(rect.topLeft(), rect.bottomRight()), color, end);
    case FEATURE_RADIAL: return ramp(QRadialGradient(rect.center(), rect.width() / 2), color, end);
    case FEATURE_CONIC: return ramp(QConicalGradient(rect.center(), 0), end, color); // Qt's turns the other way.
    case FEATURE_PATTERN: return *tile;
    default: return color;
    }
}

// False if Qt cannot draw the feature. Its source-in stops at the shape's edge, so is another operator.
bool choose_mode(feature kind, QPainter::CompositionMode &mode) {
    switch (kind) {
    case FEATURE_SOURCE_ATOP: mode = QPainter::CompositionMode_SourceAtop; return true;
    case FEATURE_SCREEN: mode = QPainter::CompositionMode_Screen; return true;
    case FEATURE_MULTIPLY: mode = QPainter::CompositionMode_Multiply; return true;
    case FEATURE_OVERLAY: mode = QPainter::CompositionMode_Overlay; return true;
    default: return kind <= FEATURE_PATTERN || kind == FEATURE_PHOTO;
    }
}

} // namespace

bool library_start(const char *variant, const uint8_t *pixels) {
    surface = QtSurface::open({FRAME_WIDTH, FRAME_HEIGHT}, true);
    photo = new QImage(QImage(pixels, PHOTO_WIDTH, PHOTO_HEIGHT, QImage::Format_RGBA8888).copy());
    tile = new QImage(photo->copy(0, 0, TILE_SIDE, TILE_SIDE));
    return surface != nullptr;
}

bool library_draw(const workload *work) {
    QPainter::CompositionMode mode = QPainter::CompositionMode_SourceOver;
    if (!choose_mode(work->feature, mode)) return false;
    QPainter painter;
    surface->begin(painter, QColor::fromRgb(BACKDROP));
    painter.setCompositionMode(mode);
    painter.setPen(Qt::NoPen);
    if (work->fresh) photo->bits(); // Asking to write makes Qt drop its texture, and copies nothing.
    if (work->feature == FEATURE_PHOTO) painter.drawImage(QRectF(0, 0, FRAME_WIDTH, FRAME_HEIGHT), *photo);
    for (int i = 0; i < work->count; i++) {
        item it = workload_item(work, i);
        QRectF rect(it.x, it.y, it.side, it.side);
        painter.setBrush(brush_for(work->feature, rect, translucent(it.rgb)));
        painter.drawRoundedRect(rect, it.side / 4, it.side / 4);
    }
    surface->end(painter);
    surface->wait();
    return true;
}

void library_read(uint8_t *rgba) { surface->read(rgba); }
