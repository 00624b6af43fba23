#pragma once

#include "protocol/Messages.h"
#include "quality/Ladder.h"
#include "storage/Bindings.h"
#include "text/PlainText.h"

namespace sf {

/// What a player chooses in the pause menu, apart from the quality and the frame cap.
struct Preferences {
    static constexpr int kSlowestMouse = 20;
    static constexpr int kFastestMouse = 300;

    QString name = "Player";
    Look look;
    Bindings bindings;
    int mouseSpeed = 100; ///< Per cent.
    bool invertLook = false;
    GraphicsApi graphics = GraphicsApi::Auto; ///< For the next start.
    int volume = 70;                          ///< Per cent.
    bool knowsControls = false;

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
