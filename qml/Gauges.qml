pragma ComponentBehavior: Bound

import QtQuick

// A vehicle's speed, with the plane's height or the car's bottles of nitro.
Plate {
    id: root

    required property Hud hud

    width: Ink.px(156)
    height: Ink.px(70)

    HudText {
        id: speed
        anchors { right: unit.left; rightMargin: Ink.px(6) }
        y: Ink.px(4)
        text: root.hud.speed
        size: 30
        font.bold: true
    }

    HudText {
        id: unit
        anchors { right: parent.right; rightMargin: Ink.px(12); baseline: speed.baseline }
        text: qsTr("km/h")
        size: 13
        color: Ink.faint
    }

    HudText {
        anchors { right: unit.right; bottom: parent.bottom; bottomMargin: Ink.px(9) }
        text: root.hud.height !== "" ? root.hud.height
            : root.hud.nitro < 0 ? qsTr("Passenger") : qsTr("Nitro ×%1").arg(Math.floor(root.hud.nitro))
        size: 13
        color: Ink.faint
    }

    Row {
        anchors { left: parent.left; bottom: parent.bottom; margins: Ink.px(12) }
        visible: root.hud.height === "" && root.hud.nitro >= 0
        spacing: Ink.px(3)

        Repeater {
            model: 3

            Rectangle {
                id: bottle

                required property int index
                readonly property real filled: Math.max(0, Math.min(1, root.hud.nitro - index))

                width: Ink.px(21)
                height: Ink.px(10)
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
