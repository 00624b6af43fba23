#pragma once

#include "game/Look.h"
#include "input/Bindings.h"

namespace sf {

/// What a player chooses in the pause menu, apart from the graphics.
struct Preferences {
    static constexpr int kLongestName = 24;
    static constexpr int kSlowestMouse = 20;
    static constexpr int kFastestMouse = 300;

    QString name = "Player";
    Look look;
    Bindings bindings;
    int mouseSpeed = 100; ///< Per cent.
    bool invertLook = false;
    int volume = 70; ///< Per cent.
    bool knowsControls = false;

    /// Keeps the present name if `typed` is blank.
    void rename(const QString& typed)
    {
        if (const QString tidy = typed.simplified(); !tidy.isEmpty())
            name = QString::fromUcs4(tidy.toStdU32String().substr(0, kLongestName).c_str());
    }

    bool operator==(const Preferences&) const = default;
};

} // namespace sf
