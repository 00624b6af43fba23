#pragma once

#include "protocol/Messages.h"
#include "quality/Ladder.h"
#include "storage/Bindings.h"
#include "text/PlainText.h"

#include <QStringList>

namespace sf {

/// What a player chooses in the pause menu, apart from the quality and the frame cap.
struct Preferences {
    static constexpr int kSlowestMouse = 20;
    static constexpr int kFastestMouse = 300;
    static constexpr int kLargestText = 150;
    static constexpr int kNarrowestView = 40;
    static constexpr int kWidestView = 80;

    QString name = "Player";
    Look look;
    Bindings bindings;
    int mouseSpeed = 100; ///< Per cent.
    bool invertLook = false;
    GraphicsApi graphics = GraphicsApi::Auto; ///< For the next start.
    int volume = 70;                          ///< Per cent.
    int musicVolume = 60;                     ///< Per cent of that.
    int textSize = 100;                       ///< Per cent.
    int fieldOfView = 52;                     ///< Degrees, from top to bottom.
    bool lessMotion = false;
    bool togglesRun = false;
    bool togglesVehicles = false; ///< The throttle, drifting, climbing and descending.
    OutfitNames outfit;
    QStringList learnt; ///< The lessons that need not be shown again.

    /// Keeps the present name if `typed` is blank.
    void rename(const QString& typed)
    {
        if (const QString tidy = plainLine(typed, kLongestName); !tidy.isEmpty())
            name = tidy;
    }

    message::Identity identity() const { return {name.toStdString(), look}; }
    bool operator==(const Preferences&) const = default;
};

} // namespace sf
