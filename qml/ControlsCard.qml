import QtQuick

// The keys for what the player is doing, until they have been used for a while.
Plate {
    id: root

    required property Hud hud

    width: actions.x + actions.width + 14
    height: keys.y + keys.height + 8

    HudText {
        x: 14
        y: 9
        text: root.hud.cardTitle
        font { pixelSize: 15; bold: true }
    }

    HudText {
        id: keys
        x: 14
        y: 34
        text: root.hud.cardKeys
        color: Ink.gold
        font.bold: true
        lineHeightMode: Text.FixedHeight
        lineHeight: 19
    }

    HudText {
        id: actions
        x: keys.x + keys.width + 14
        y: keys.y
        text: root.hud.cardActions
        lineHeightMode: Text.FixedHeight
        lineHeight: 19
    }
}
