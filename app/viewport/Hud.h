#pragma once

#include <QImage>
#include <QObject>
#include <QPointF>
#include <QProperty>
#include <QSizeF>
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

/// A round button: a skill, or a control of the touch screen.
struct HudButton {
    Q_GADGET
    QML_VALUE_TYPE(hudButton)
    Q_PROPERTY(QString icon MEMBER icon)
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString key MEMBER key)
    Q_PROPERTY(QString badge MEMBER badge)
    Q_PROPERTY(bool ready MEMBER ready)
    Q_PROPERTY(bool held MEMBER held)
    Q_PROPERTY(QPointF centre MEMBER centre)
    Q_PROPERTY(qreal radius MEMBER radius)

public:
    QString icon; ///< A name in qml/Icons.qml.
    QString label;
    QString key;
    QString badge; ///< How many are left, or why it is not ready.
    bool ready = true;
    bool held = false;
    QPointF centre;
    qreal radius = 0;

    bool operator==(const HudButton&) const = default;
};

/// The values that the QML over the world shows. Assigning an equal value costs nothing.
class Hud : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it")

    SF_HUD_VALUE(bool, shown, true)
    SF_HUD_VALUE(bool, switchedOn, true) ///< Whether `Feature::Hud` is on.
    SF_HUD_VALUE(QString, notice)
    SF_HUD_VALUE(QString, error) ///< The first error in the world's files.

    SF_HUD_VALUE(qreal, textScale, 1)
    SF_HUD_VALUE(bool, lessMotion)
    SF_HUD_VALUE(bool, forTools, true) ///< False in the Play layout.
    SF_HUD_VALUE(bool, byGamepad)
    SF_HUD_VALUE(bool, byTouch)

    SF_HUD_VALUE(bool, loading, true)
    SF_HUD_VALUE(QString, title)
    SF_HUD_VALUE(QString, loadingStep)
    SF_HUD_VALUE(qreal, progress)

    // Bearings are in degrees, clockwise from north.
    SF_HUD_VALUE(qreal, bearing)
    SF_HUD_VALUE(QList<qreal>, goalBearings) ///< The tracked goal's comes first, if it has one.
    SF_HUD_VALUE(bool, tracking)
    SF_HUD_VALUE(QString, goal)
    SF_HUD_VALUE(QString, goalTitle) ///< The quest, and how far off its step is.
    SF_HUD_VALUE(QImage, minimap)
    SF_HUD_VALUE(QString, coordinates)
    SF_HUD_VALUE(QString, clock)

    SF_HUD_VALUE(QString, promptKey)
    SF_HUD_VALUE(QString, prompt)
    SF_HUD_VALUE(QString, pauseKey)
    SF_HUD_VALUE(QString, latched) ///< What stays on without being held.
    SF_HUD_VALUE(QString, lesson)  ///< Empty when nothing is being taught.
    SF_HUD_VALUE(QStringList, lessonKeys)
    SF_HUD_VALUE(QString, lessonIcon) ///< That of the touch screen's control, if it has one.
    SF_HUD_VALUE(bool, lessonLearnt)

    SF_HUD_VALUE(QList<sf::HudButton>, touchButtons)
    SF_HUD_VALUE(QSizeF, touchCluster) ///< What they take of the lower right corner.
    SF_HUD_VALUE(QPointF, stickCentre)
    SF_HUD_VALUE(QPointF, stickPush)
    SF_HUD_VALUE(qreal, stickRadius) ///< 0 when there is no stick.
    SF_HUD_VALUE(QPointF, stickHome)
    SF_HUD_VALUE(bool, sprinting)

    SF_HUD_VALUE(QString, speed)  ///< Empty on foot.
    SF_HUD_VALUE(QString, height) ///< Empty in the car.
    SF_HUD_VALUE(qreal, nitro)    ///< Bottles, with the share of the next. A passenger has -1.

    // In a pair, x is how much there is, and y the most.
    SF_HUD_VALUE(bool, fighting)
    SF_HUD_VALUE(QString, level)
    SF_HUD_VALUE(qreal, experience) ///< The share of the way to the next level.
    SF_HUD_VALUE(QPointF, health)
    SF_HUD_VALUE(QPointF, mana)
    SF_HUD_VALUE(QString, weapon)
    SF_HUD_VALUE(int, weaponsOwned) ///< A bit for each number key.
    SF_HUD_VALUE(int, weaponHeld, -1)
    SF_HUD_VALUE(QList<QImage>, weaponPictures) ///< By number key.
    SF_HUD_VALUE(QList<sf::HudButton>, skills)
    SF_HUD_VALUE(QString, foe)
    SF_HUD_VALUE(QString, foeGuard) ///< Empty if it has none.
    SF_HUD_VALUE(QPointF, foeHealth)

    SF_HUD_VALUE(QString, purse) ///< Empty in a world with no shop.
    SF_HUD_VALUE(QImage, pursePicture)

    SF_HUD_VALUE(QString, moment) ///< What has just been won or found, or nothing.
    SF_HUD_VALUE(QString, momentKind)
    SF_HUD_VALUE(QString, momentIcon) ///< Empty if it has a picture.
    SF_HUD_VALUE(QImage, momentPicture)
    SF_HUD_VALUE(bool, momentGrand)
    SF_HUD_VALUE(qreal, momentAge) ///< Seconds. It stops once nothing moves.

    SF_HUD_VALUE(QString, countdown)
    SF_HUD_VALUE(QString, raceClock) ///< Empty outside a race.
    SF_HUD_VALUE(QString, raceNote)
    SF_HUD_VALUE(QStringList, raceResults) ///< Three to a row: the rank, the name and the time.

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
    SF_HUD_VALUE(QString, standing)     ///< Beside the tabs, or the title of a page that has none.
    SF_HUD_VALUE(QStringList, menuKeys) ///< To choose, to turn the page and to go back.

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
    void promptPressed();
    void chessButtonPressed(int index);
    void replyPressed(int index);
};

} // namespace sf
