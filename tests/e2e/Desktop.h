#pragma once

#include "e2e/Program.h"

#include <QGuiApplication>
#include <QImage>
#include <QPixmap>
#include <QScreen>
#include <QTest>

namespace sf::test {

inline bool xdotool(const QString& commands)
{
    return run("xdotool", commands.split(' ')).status == 0;
}

inline double shareChanged(const QImage& a, const QImage& b)
{
    int changed = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            changed += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 12;
    }
    return static_cast<double>(changed) / (a.width() * a.height());
}

/// The pixels that have the colour of an avatar's usual coat.
inline QList<QPoint> redIn(const QImage& image)
{
    QList<QPoint> red;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            if (qRed(pixel) > 120 && qRed(pixel) > 2 * qGreen(pixel))
                red.append({x, y});
        }
    }
    return red;
}

/// Without one, no window gets the keyboard.
class WindowManager : public QProcess {
public:
    WindowManager()
    {
        start("openbox", {"--startup", "echo ready"});
        waitForReadyRead();
    }

    ~WindowManager() override
    {
        terminate();
        waitForFinished();
    }
};

/// The built program, with its window open.
class RealWindow : public QProcess {
public:
    ~RealWindow() override
    {
        kill();
        waitForFinished();
    }

    /// Returns once the window has the keyboard, and false if it never does.
    bool launch(const QStringList& arguments)
    {
        kill();
        waitForFinished();
        start(PROGRAM, arguments);
        return QTest::qWaitFor(
            [this] {
                // The viewport is a window too, and may be the first to be found on its own.
                const QByteArrayList found =
                    run("xdotool", {"search", "--all", "--onlyvisible", "--pid",
                                    QString::number(processId()), "--class", "steadyframe"})
                        .output.trimmed()
                        .split('\n');
                id = found.first();
                return found.size() == 2 && activate();
            },
            60'000);
    }

    bool activate() const { return xdotool("windowactivate --sync " + id); }
    bool quit() { return activate() && xdotool("key ctrl+q") && waitForFinished(); }

    QImage grab(const QRect& part) const
    {
        return QGuiApplication::primaryScreen()
            ->grabWindow(id.toULongLong(), part.x(), part.y(), part.width(), part.height())
            .toImage();
    }

    QString id;
};

} // namespace sf::test
