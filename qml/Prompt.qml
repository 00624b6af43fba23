import QtQuick

// What the use key would do. A click or a tap on it does the same.
Plate {
    id: root

    required property Hud hud
    required property real widest

    objectName: "prompt"
    width: 2 * Math.ceil(line.width / 2) + 2 * Ink.px(hud.byTouch ? 22 : 12)
    height: 2 * Math.ceil(Math.max(text.height + Ink.px(18), hud.byTouch ? 60 : 0) / 2)
    radius: hud.byTouch ? 30 : Ink.px(10)
    color: hud.byTouch ? Ink.gold : Ink.plate
    border { color: Ink.night; width: hud.byTouch ? 2 : 0 }

    Row {
        id: line
        anchors.centerIn: parent
        spacing: Ink.px(9)

        KeyCap { anchors.verticalCenter: parent.verticalCenter; text: root.hud.promptKey }

        Glyph {
            anchors.verticalCenter: parent.verticalCenter
            visible: root.hud.byTouch
            name: "hand"
            size: 24
            ink: Ink.night
        }

        HudText {
            id: text
            anchors.verticalCenter: parent.verticalCenter
            width: Math.min(implicitWidth, root.widest - Ink.px(80))
            text: root.hud.prompt
            size: 16
            color: root.hud.byTouch ? Ink.night : Ink.paper
            font.bold: root.hud.byTouch
            wrapMode: Text.Wrap
        }
    }

    MouseArea {
        anchors.fill: parent
        onClicked: root.hud.promptPressed()
    }
}
