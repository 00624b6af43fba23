import QtQuick

// How much money the player has.
Plate {
    id: root

    required property Hud hud

    width: 2 * Math.ceil(line.width / 2) + 2 * Ink.px(10)
    height: Ink.px(32)

    Row {
        id: line
        anchors.centerIn: parent
        spacing: Ink.px(6)

        Picture { id: coin; width: Ink.px(24); height: width; visible: !empty; image: root.hud.pursePicture }
        Glyph { anchors.verticalCenter: parent.verticalCenter; visible: coin.empty; name: "star"; ink: Ink.gold }
        HudText { anchors.verticalCenter: parent.verticalCenter; text: root.hud.purse; size: 16; font.bold: true }
    }
}
