#include "viewport/Viewport.h"
#include "viewport/Picture.h"

#include <QCoreApplication>
#include <QQmlExtensionPlugin>
#include <QQuickGraphicsConfiguration>
#include <QtQuick/private/qquickitem_p.h>
#include <QtQuick/private/qquickwindow_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>

Q_IMPORT_QML_PLUGIN(SteadyframePlugin)

namespace sf {

namespace {

void fillWarmUp(QQuickItem& warmUp)
{
    QImage image(3, 3, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    for (Picture* picture : warmUp.findChildren<Picture*>())
        picture->setImage(image);
    warmUp.findChild<LabelLayer*>()->setLabels({{image}});
}

} // namespace

Viewport::Viewport(Graphics graphics) : m_graphics(std::move(graphics))
{
    QQuickGraphicsConfiguration configuration = graphicsConfiguration();
    configuration.setTimestamps(m_graphics.machine != Machine::Software);
    // The world has a depth buffer of its own. llvmpipe copies fastest into a window with none.
    configuration.setDepthBufferFor2D(false);
    setGraphicsConfiguration(configuration);
    setColor(QColor(0x16, 0x1B, 0x24));
    setResizeMode(SizeRootObjectToView);
    setInitialProperties(
        {{"hud", QVariant::fromValue(&m_hud)}, {"menu", QVariant::fromValue(&m_menu)}});
    loadFromModule("Steadyframe", "Main");
    if (!rootObject())
        qFatal("Qt Quick 3D could not be loaded; the lines above say why");

    m_labels = rootObject()->findChild<LabelLayer*>("labels");
    fillWarmUp(*rootObject()->findChild<QQuickItem*>("hudWarmUp"));
    m_world = rootObject()->findChild<QQuick3DViewport*>();
    m_scene = std::make_unique<Scene>(*m_world, m_graphics);
    m_picture = rootObject()->findChild<WorldPicture*>("picture");
    for (WorldPicture* picture : rootObject()->findChildren<WorldPicture*>())
        picture->setSource(m_scene->mainPass());
    m_probe = std::make_unique<RenderProbe>(*this, *m_world, m_scene->passTimer());
    const auto onMeasured = [this](RenderReport report) {
        if (!m_waitsForGpu)
            report.countAsDrawing(m_scene->mainPass().result()->drawingMs);
        if (std::exchange(m_inFlight, false))
            emit drawn(report);
    };
    connect(m_probe.get(), &RenderProbe::measured, this, onMeasured, Qt::QueuedConnection);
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
    m_waitsForGpu = waitForGpu;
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

QSize Viewport::pixelSize() const
{
    return (size() * effectiveDevicePixelRatio()).expandedTo({1, 1});
}

float Viewport::aspect() const
{
    return static_cast<float>(pixelSize().width()) / static_cast<float>(pixelSize().height());
}

void Viewport::expect(QSize picture)
{
    m_picture->setSmooth(picture != pixelSize());
}

bool Viewport::event(QEvent* event)
{
    if (event->type() == QEvent::UpdateRequest && !m_requesting)
        return true;
    if (!event->isInputEvent())
        return QQuickView::event(event);
    const ZoneScope zone(Zone::Hud, "input");
    return QQuickView::event(event);
}

void Viewport::exposeEvent(QExposeEvent* event)
{
    const bool changed = std::exchange(m_exposed, isExposed()) != isExposed();
    if (changed)
        m_inFlight = false;
    QQuickView::exposeEvent(event);
    if (changed)
        emit interrupted();
}

} // namespace sf
