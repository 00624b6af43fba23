#pragma once

#include "view/Frame.h"

#include <QMatrix4x4>
#include <QObject>
#include <QtQml/qqmlregistration.h>

namespace sf {

/// What every material reads. A matrix carries four vectors for the price of one property;
/// `resources/shaders/common.glsl` names them.
class Uniforms : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it")
    Q_PROPERTY(QMatrix4x4 sky MEMBER m_sky NOTIFY lightChanged)
    Q_PROPERTY(QMatrix4x4 light MEMBER m_light NOTIFY lightChanged)
    Q_PROPERTY(QVector4D fade MEMBER m_fade NOTIFY fadeChanged)
    Q_PROPERTY(QMatrix4x4 sun MEMBER m_sun NOTIFY sunChanged)
    Q_PROPERTY(QMatrix4x4 slotPlacesA MEMBER m_slotPlacesA NOTIFY slotsChanged)
    Q_PROPERTY(QMatrix4x4 slotPlacesB MEMBER m_slotPlacesB NOTIFY slotsChanged)
    Q_PROPERTY(QMatrix4x4 slotColoursA MEMBER m_slotColoursA NOTIFY slotsChanged)
    Q_PROPERTY(QMatrix4x4 slotColoursB MEMBER m_slotColoursB NOTIFY slotsChanged)

public:
    void take(const Frame& frame);

signals:
    void lightChanged();
    void fadeChanged();
    void sunChanged();
    void slotsChanged();

private:
    void takeSlots(const Frame& frame);

    QMatrix4x4 m_sky;
    QMatrix4x4 m_light;
    QVector4D m_fade;
    QMatrix4x4 m_sun;
    QMatrix4x4 m_slotPlacesA;
    QMatrix4x4 m_slotPlacesB;
    QMatrix4x4 m_slotColoursA;
    QMatrix4x4 m_slotColoursB;
};

} // namespace sf
