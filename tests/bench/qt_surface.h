// A GL context and a framebuffer for QPainter's OpenGL paint engine. It needs an X display, e.g. xvfb-run.
#ifndef FRISKET_BENCH_QT_SURFACE_H
#define FRISKET_BENCH_QT_SURFACE_H

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLPaintDevice>
#include <QPaintEngine>
#include <QPainter>

#include <cstdint>
#include <cstdio>
#include <cstring>

// Never destroy one: Qt's objects must not outlive the application at exit.
class QtSurface {
  public:
    // Antialiasing is 4x MSAA, the only kind that this engine has. Null if there is no such engine.
    static QtSurface *open(QSize size, bool antialias) {
        static int argc = 1;
        static char name[] = "bench", *argv[] = {name, nullptr};
        [[maybe_unused]] static auto *application = new QGuiApplication(argc, argv);
        static auto *only = new QtSurface();
        return only->start(size, antialias) ? only : nullptr;
    }

    void begin(QPainter &painter, QColor clear) {
        QOpenGLFunctions *gl = context.functions();
        target->bind();
        gl->glDisable(GL_SCISSOR_TEST);
        gl->glClearColor(clear.redF(), clear.greenF(), clear.blueF(), 1);
        gl->glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        painter.begin(device);
        painter.setRenderHint(QPainter::Antialiasing, resolved != target);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
    }

    void end(QPainter &painter) {
        painter.end();
        if (resolved != target) QOpenGLFramebufferObject::blitFramebuffer(resolved, target);
    }

    void wait() { context.functions()->glFinish(); }

    void read(uint8_t *rgba) {
        QImage image = resolved->toImage().convertToFormat(QImage::Format_RGBA8888_Premultiplied);
        std::memcpy(rgba, image.constBits(), image.sizeInBytes());
    }

  private:
    bool start(QSize size, bool antialias) {
        surface.create();
        if (!context.create() || !context.makeCurrent(&surface)) return false;
        QOpenGLFramebufferObjectFormat format;
        format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
        format.setSamples(antialias ? 4 : 0);
        target = new QOpenGLFramebufferObject(size, format);
        resolved = antialias ? new QOpenGLFramebufferObject(size) : target;
        device = new QOpenGLPaintDevice(size);
        std::fprintf(stderr, "Qt %s on %s, %d samples\n", qVersion(), context.functions()->glGetString(GL_RENDERER),
                     target->format().samples());
        return target->isValid() && device->paintEngine()->type() == QPaintEngine::OpenGL2;
    }

    QOffscreenSurface surface;
    QOpenGLContext context;
    QOpenGLFramebufferObject *target = nullptr, *resolved = nullptr;
    QOpenGLPaintDevice *device = nullptr;
};

#endif
