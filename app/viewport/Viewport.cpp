#include "viewport/Viewport.h"

#include <QCoreApplication>
#include <QQmlExtensionPlugin>
#include <QQuickGraphicsConfiguration>
#include <QtQuick/private/qquickitem_p.h>
#include <QtQuick/private/qquickwindow_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>

Q_IMPORT_QML_PLUGIN(SteadyframePlugin)

namespace sf {

Viewport::Viewport(Graphics graphics) : m_graphics(std::move(graphics))
{
    QQuickGraphicsConfiguration configuration = graphicsConfiguration();
    configuration.setTimestamps(true);
    // In Underlay mode, near walls would otherwise show through the opaque parts of the HUD.
    configuration.setDepthBufferFor2D(false);
    setGraphicsConfiguration(configuration);
    setColor(QColor(0x16, 0x1B, 0x24));
    setResizeMode(SizeRootObjectToView);
    setInitialProperties(
        {{"hud", QVariant::fromValue(&m_hud)}, {"menu", QVariant::fromValue(&m_menu)}});
    loadFromModule("Steadyframe", "Main");
    if (!rootObject())
        qFatal("Qt Quick 3D could not be loaded; the lines above say why");

    m_labels = rootObject()->findChild<LabelLayer*>();
    m_world = rootObject()->findChild<QQuick3DViewport*>();
    m_world->setRenderMode(m_graphics.mode == RenderMode::Underlay ? QQuick3DViewport::Underlay
                                                                   : QQuick3DViewport::Offscreen);
    m_scene = std::make_unique<Scene>(*m_world, m_graphics.defines);
    m_probe = std::make_unique<RenderProbe>(*this, *m_world);
    const auto onMeasured = [this](const RenderReport& report) {
        if (std::exchange(m_inFlight, false))
            emit drawn(report);
    };
    connect(m_probe.get(), &RenderProbe::measured, this, onMeasured, Qt::QueuedConnection);

    // Each size costs a set of pipelines that Qt never frees, so a drag must not try them all.
    constexpr std::chrono::milliseconds kResizePause{150};
    m_resizePause.setSingleShot(true);
    m_resizePause.setInterval(kResizePause);
    connect(&m_resizePause, &QTimer::timeout, this, &Viewport::fitWorld);
}

Viewport::~Viewport()
{
    // Hiding waits for the frame in flight. The QML must go before the members that it reads.
    hide();
    m_probe.reset();
    m_scene.reset();
    setSource({});
}

void Viewport::draw(bool waitForGpu)
{
    constexpr std::chrono::milliseconds kRetryAfter{100};
    assert(canDraw());
    m_inFlight = true;
    m_probe->arm(waitForGpu);
    update();
    // Sent by hand, because Qt's own request comes only after an idle wait of 5 ms.
    const QScopedValueRollback requesting(m_requesting, true);
    QEvent request(QEvent::UpdateRequest);
    QCoreApplication::sendEvent(this, &request);
    // Qt gives a frame up before its sync when, for one, the driver has lost the context.
    if (m_probe->armed()) {
        m_inFlight = false;
        QTimer::singleShot(kRetryAfter, this, &Viewport::interrupted);
    }
}

bool Viewport::overlayChanged() const
{
    // Qt's update requests cannot tell: a View3D asks for another frame after each one.
    const QQuickWindowPrivate& window = *QQuickWindowPrivate::get(contentItem()->window());
    for (QQuickItem* item = window.dirtyItemList; item;
         item = QQuickItemPrivate::get(item)->nextDirtyItem) {
        if (item != m_world)
            return true;
    }
    return !window.itemsToPolish.isEmpty();
}

void Viewport::setRenderScale(float scale)
{
    if (std::exchange(m_renderScale, scale) != scale)
        fitWorld();
}

float Viewport::aspect() const
{
    return static_cast<float>(m_renderSize.width()) / static_cast<float>(m_renderSize.height());
}

bool Viewport::event(QEvent* event)
{
    if (event->type() == QEvent::UpdateRequest && !m_requesting)
        return true;
    if (event->type() == QEvent::DevicePixelRatioChange)
        m_resizePause.start();
    return QQuickView::event(event);
}

void Viewport::exposeEvent(QExposeEvent* event)
{
    const bool changed = std::exchange(m_exposed, isExposed()) != isExposed();
    if (changed) {
        m_inFlight = false;
        fitWorld();
    }
    QQuickView::exposeEvent(event);
    if (changed)
        emit interrupted();
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    QQuickView::resizeEvent(event);
    m_resizePause.start();
}

void Viewport::fitWorld()
{
    const bool scalable = m_graphics.mode == RenderMode::Offscreen;
    const qreal pixelsPerPoint = effectiveDevicePixelRatio() * (scalable ? m_renderScale : 1);
    m_renderSize = (size() * pixelsPerPoint).expandedTo({1, 1});
    m_world->setSize(size());
    if (scalable) {
        m_world->setExplicitTextureWidth(m_renderSize.width());
        m_world->setExplicitTextureHeight(m_renderSize.height());
    }
}

} // namespace sf
