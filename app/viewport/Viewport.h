#pragma once

#include "menu/Menu.h"
#include "viewport/Graphics.h"
#include "viewport/Hud.h"
#include "viewport/LabelLayer.h"
#include "viewport/RenderProbe.h"
#include "viewport/Scene.h"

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

    /// Takes effect only in Offscreen mode.
    void setRenderScale(float scale);

    /// The size in pixels at which the world is drawn. It follows a resize after a pause.
    QSize renderSize() const { return m_renderSize; }
    float aspect() const;

    const Graphics& graphics() const { return m_graphics; }
    Hud& hud() { return m_hud; }
    Menu& menu() { return m_menu; }
    LabelLayer& labels() { return *m_labels; }
    Scene& scene() { return *m_scene; }

signals:
    void drawn(const sf::RenderReport& report);

    /// It has come on screen or left it, or a frame was given up. No `drawn` is owed any more.
    void interrupted();

protected:
    bool event(QEvent* event) override;
    void exposeEvent(QExposeEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitWorld();

    Graphics m_graphics;
    Hud m_hud;
    Menu m_menu;
    QQuick3DViewport* m_world = nullptr;
    LabelLayer* m_labels = nullptr;
    std::unique_ptr<Scene> m_scene;
    std::unique_ptr<RenderProbe> m_probe;

    QTimer m_resizePause;
    QSize m_renderSize;
    float m_renderScale = 1;
    bool m_exposed = false;
    bool m_requesting = false;
    bool m_inFlight = false;
};

} // namespace sf
