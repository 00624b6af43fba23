pragma ComponentBehavior: Bound

import QtQuick

// A vehicle's speed, with the plane's height or the car's bottles of nitro.
Plate {
    id: root

    required property Hud hud

    width: 136
    height: 70

    HudText {
        id: speed
        anchors { right: unit.left; rightMargin: 6 }
        y: 4
        text: root.hud.speed
        font { pixelSize: 30; bold: true }
    }

    HudText {
        id: unit
        anchors { right: parent.right; rightMargin: 12; baseline: speed.baseline }
        text: qsTr("km/h")
        color: Ink.faint
    }

    HudText {
        anchors { right: unit.right; bottom: parent.bottom; bottomMargin: 9 }
        text: root.hud.height === "" ? qsTr("Nitro") : root.hud.height
        color: Ink.faint
    }

    Row {
        anchors { left: parent.left; bottom: parent.bottom; margins: 12 }
        visible: root.hud.height === ""
        spacing: 3

        Repeater {
            model: 3

            Rectangle {
                id: bottle

                required property int index
                readonly property real filled: Math.max(0, Math.min(1, root.hud.nitro - index))

                width: 22
                height: 10
                color: Ink.track

                Rectangle {
                    width: bottle.width * bottle.filled
                    height: bottle.height
                    color: bottle.filled < 1 ? Ink.faint : Ink.nitro
                }
            }
        }
    }
}
