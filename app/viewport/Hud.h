#pragma once

#include <QImage>
#include <QObject>
#include <QPointF>
#include <QProperty>
#include <QtQml/qqmlregistration.h>

/// A value that C++ assigns and QML reads.
#define SF_HUD_VALUE(Type, name, ...)                                                              \
    Q_PROPERTY(Type name READ default BINDABLE name##Bindable)                                     \
public:                                                                                            \
    QProperty<Type> name{__VA_ARGS__};                                                             \
    QBindable<Type> name##Bindable()                                                               \
    {                                                                                              \
        return &(name);                                                                            \
    }

namespace sf {

/// The values that the QML over the world shows. Assigning an equal value costs nothing.
class Hud : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it")

    SF_HUD_VALUE(bool, shown, true)
    SF_HUD_VALUE(bool, switchedOn, true) ///< Whether `Feature::Hud` is on.
    SF_HUD_VALUE(QString, notice)
    SF_HUD_VALUE(QString, error) ///< The first error in the world's files.

    SF_HUD_VALUE(bool, loading, true)
    SF_HUD_VALUE(QString, title)
    SF_HUD_VALUE(QString, loadingStep)
    SF_HUD_VALUE(qreal, progress)

    // Bearings are in degrees, clockwise from north.
    SF_HUD_VALUE(qreal, bearing)
    SF_HUD_VALUE(QList<qreal>, goalBearings) ///< The tracked goal's comes first, if it has one.
    SF_HUD_VALUE(bool, tracking)
    SF_HUD_VALUE(QString, goal)
    SF_HUD_VALUE(QImage, minimap)
    SF_HUD_VALUE(QString, coordinates)
    SF_HUD_VALUE(QString, clock)

    SF_HUD_VALUE(QString, promptKey)
    SF_HUD_VALUE(QString, prompt)
    SF_HUD_VALUE(QString, cardTitle) ///< Empty when there is no card of controls.
    SF_HUD_VALUE(QString, cardKeys)  ///< One on each line.
    SF_HUD_VALUE(QString, cardActions)

    SF_HUD_VALUE(QString, speed)  ///< Empty on foot.
    SF_HUD_VALUE(QString, height) ///< Empty in the car.
    SF_HUD_VALUE(qreal, nitro)    ///< Bottles, with the share earned of the next.

    // In a pair, x is how much there is, and y the most.
    SF_HUD_VALUE(bool, fighting)
    SF_HUD_VALUE(QString, level)
    SF_HUD_VALUE(qreal, experience) ///< The share of the way to the next level.
    SF_HUD_VALUE(QPointF, health)
    SF_HUD_VALUE(QPointF, mana)
    SF_HUD_VALUE(QString, weapon)
    SF_HUD_VALUE(int, weaponsOwned) ///< A bit for each number key.
    SF_HUD_VALUE(int, weaponHeld, -1)
    SF_HUD_VALUE(QStringList, skillKeys)
    SF_HUD_VALUE(QStringList, skillNames)
    SF_HUD_VALUE(QList<qreal>, skillWaits) ///< From 0 when ready, to 1.
    SF_HUD_VALUE(QString, foe)
    SF_HUD_VALUE(QPointF, foeHealth)

    SF_HUD_VALUE(bool, atBoard)
    SF_HUD_VALUE(QString, chessTitle)
    SF_HUD_VALUE(QString, chessStatus)
    SF_HUD_VALUE(QString, chessMoves)
    SF_HUD_VALUE(QStringList, chessKeys)
    SF_HUD_VALUE(QStringList, chessLabels)
    SF_HUD_VALUE(int, chessChoice, -1) ///< The button under the cursor.

    SF_HUD_VALUE(QString, speaker)
    SF_HUD_VALUE(QString, speech) ///< Empty when nobody is being talked to.
    SF_HUD_VALUE(QStringList, replies)
    SF_HUD_VALUE(QStringList, replyKeys)
    SF_HUD_VALUE(int, replyChoice) ///< The one under the cursor.

    SF_HUD_VALUE(QString, room) ///< Empty when solo.
    SF_HUD_VALUE(QStringList, chatSpeakers)
    SF_HUD_VALUE(QStringList, chatLines)
    SF_HUD_VALUE(bool, typing)
    SF_HUD_VALUE(QString, audience)
    SF_HUD_VALUE(QString, nextAudience)
    SF_HUD_VALUE(QString, toGreet)

    // For the menu. Spots are on the chart, from 0 to 1.
    SF_HUD_VALUE(QImage, chart)
    SF_HUD_VALUE(QPointF, playerSpot)
    SF_HUD_VALUE(QPointF, goalSpot)
    SF_HUD_VALUE(QString, standing)
    SF_HUD_VALUE(QString, menuKeys)

    SF_HUD_VALUE(QString, past)     ///< Which moment is shown. Empty for the present.
    SF_HUD_VALUE(QString, pastNote) ///< What the picture of it lacks.
    SF_HUD_VALUE(bool, pastCovered) ///< Whether there is no picture of it.

    SF_HUD_VALUE(bool, editing)
    SF_HUD_VALUE(QString, hint)
    SF_HUD_VALUE(QStringList, priceCells) ///< Three to a row. Empty when there is no price.
    SF_HUD_VALUE(QList<int>, priceOver)   ///< The cells that are over budget.
    SF_HUD_VALUE(bool, priceStale)        ///< A newer one is being worked out.

    SF_HUD_VALUE(bool, diagnosticsShown)
    SF_HUD_VALUE(QString, diagnosticNames) ///< One on each line.
    SF_HUD_VALUE(QString, diagnosticValues)

signals:
    // QML emits these. Empty text cancels the line.
    void typed(const QString& text);
    void earshotToggled();
    void chessButtonPressed(int index);
    void replyPressed(int index);
};

} // namespace sf
