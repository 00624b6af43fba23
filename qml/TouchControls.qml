pragma ComponentBehavior: Bound

import QtQuick

// The touch screen's stick and buttons. app/input/TouchLayout.cpp says where they lie.
Item {
    id: root

    required property Hud hud
    readonly property string taught: hud.lessonLearnt ? "" : hud.lessonIcon

    Rectangle {
        id: stick
        objectName: "stick"
        x: Math.round(root.hud.stickCentre.x - radius)
        y: Math.round(root.hud.stickCentre.y - radius)
        width: 2 * radius
        height: width
        visible: radius > 0
        radius: root.hud.stickRadius
        color: "#582a201c"
        border.color: root.taught === "stick" || root.hud.sprinting ? Ink.gold : "#90fbf2df"
        border.width: root.taught === "stick" || root.hud.sprinting ? 5 : 2

        Rectangle {
            x: stick.radius * (1 + root.hud.stickPush.x) - radius
            y: stick.radius * (1 + root.hud.stickPush.y) - radius
            width: 2 * radius
            height: width
            radius: Math.round(stick.radius * 0.45)
            color: "#e0fbf2df"

            HudText {
                anchors.centerIn: parent
                visible: root.hud.sprinting
                text: qsTr("Run")
                color: Ink.night
                font { pixelSize: 14; bold: true }
            }
        }
    }

    Repeater {
        model: root.hud.touchButtons.length

        RoundButton {
            required property int index

            x: Math.round(button.centre.x - button.radius)
            y: Math.round(button.centre.y - button.radius)
            width: 2 * Math.round(button.radius)
            button: root.hud.touchButtons[Math.min(index, root.hud.touchButtons.length - 1)]
            taught: button.icon === root.taught
        }
    }
}
