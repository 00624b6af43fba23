#pragma once

#include "menu/Menu.h"
#include "viewport/Graphics.h"
#include "viewport/Hud.h"
#include "viewport/LabelLayer.h"
#include "viewport/RenderProbe.h"
#include "viewport/Scene.h"
#include "viewport/WorldPicture.h"

#include <QQuickView>
#include <QTimer>

namespace sf {

/// The window that the world is drawn in. It draws only when told to, one frame at a time: Qt's
/// GUI thread waits for the render thread at each sync, and so never has to wait for a slow frame.
class Viewport : public QQuickView {
    Q_OBJECT

public:
    explicit Viewport(Graphics graphics);
    ~Viewport() override;

    /// Whether it is on screen, with no frame in flight.
    bool canDraw() const { return isExposed() && !m_inFlight; }

    /// Draws the scene as it stands, and emits `drawn` once that is on screen. With
    /// `waitForGpu`, the time that it reports for rendering lasts until the GPU has finished.
    void draw(bool waitForGpu);

    /// Whether anything in the HUD or the menu has changed since it was last drawn.
    bool overlayChanged() const;

    /// The window's size in pixels.
    QSize pixelSize() const;
    float aspect() const;
    /// Says how large the picture of the world will be, which the window stretches to its own size.
    void expect(QSize picture);

    const Graphics& graphics() const { return m_graphics; }
    Hud& hud() { return m_hud; }
    Menu& menu() { return m_menu; }
    LabelLayer& labels() { return *m_labels; }
    Scene& scene() { return *m_scene; }
    const std::shared_ptr<ZoneLog>& renderZones() const { return m_probe->zones(); }

signals:
    void drawn(const sf::RenderReport& report);

    /// It has come on screen or left it, or a frame was given up. No `drawn` is owed any more.
    void interrupted();

protected:
    bool event(QEvent* event) override;
    void exposeEvent(QExposeEvent* event) override;

private:
    Graphics m_graphics;
    Hud m_hud;
    Menu m_menu;
    QQuick3DViewport* m_world = nullptr;
    WorldPicture* m_picture = nullptr;
    LabelLayer* m_labels = nullptr;
    std::unique_ptr<Scene> m_scene;
    std::unique_ptr<RenderProbe> m_probe;

    bool m_exposed = false;
    bool m_requesting = false;
    bool m_inFlight = false;
    bool m_waitsForGpu = false;
};

} // namespace sf
