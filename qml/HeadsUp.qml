pragma ComponentBehavior: Bound

import QtQuick

// What a player sees over the world.
Item {
    id: root

    required property Hud hud
    readonly property int margin: 12
    readonly property bool roomy: width >= 560 && height >= 360
    readonly property bool abroad: !hud.atBoard
    readonly property bool talking: hud.speech !== ""

    Compass {
        id: compass
        anchors.horizontalCenter: parent.horizontalCenter
        y: root.margin
        visible: root.abroad
        width: 2 * Math.round(Math.min(170, root.width * 0.17))
        hud: root.hud
    }

    Caption {
        anchors { top: compass.bottom; topMargin: 4; horizontalCenter: parent.horizontalCenter }
        widest: root.width - 2 * (minimap.width + 2 * root.margin)
        visible: root.abroad && root.roomy && text !== ""
        text: root.hud.goal
        ink: Ink.gold
    }

    Picture {
        id: minimap
        anchors { top: parent.top; right: parent.right; margins: root.margin }
        width: 136
        height: width
        visible: root.abroad && root.roomy
        image: root.hud.minimap
    }

    Caption {
        id: whereabouts
        x: Math.min(minimap.x + (minimap.width - width) / 2, root.width - width - 4)
        y: root.roomy ? minimap.y + minimap.height + 4 : compass.y + compass.height + 4
        visible: root.abroad
        text: root.hud.clock + "  ·  " + root.hud.coordinates
        textSize: 12
    }

    Caption {
        anchors { top: whereabouts.bottom; topMargin: 4; horizontalCenter: minimap.horizontalCenter }
        visible: root.abroad && text !== ""
        text: root.hud.room
        textSize: 12
    }

    ControlsCard {
        id: card
        anchors { left: parent.left; bottom: parent.bottom; margins: root.margin }
        visible: root.abroad && !root.talking && root.roomy && root.hud.cardTitle !== "" && root.hud.error === ""
        hud: root.hud
    }

    ChatBox {
        anchors { bottom: parent.bottom; bottomMargin: root.roomy ? 72 : root.margin }
        x: card.visible ? card.x + card.width + 8 : root.margin
        widest: Math.min(420, root.width - x - root.margin)
        tallest: root.height * 0.55
        hud: root.hud
    }

    Gauges {
        anchors { right: parent.right; bottom: parent.bottom; margins: root.margin }
        visible: root.hud.speed !== ""
        hud: root.hud
    }

    Loader {
        id: vitals
        anchors { right: parent.right; bottom: parent.bottom; margins: root.margin }
        active: root.hud.fighting && !root.talking
        sourceComponent: Vitals { hud: root.hud }
    }

    Loader {
        anchors { right: parent.right; top: parent.top; margins: root.margin }
        active: root.hud.atBoard
        sourceComponent: ChessPanel { hud: root.hud; roomy: root.roomy }
    }

    Caption {
        anchors { top: compass.bottom; topMargin: root.abroad ? 52 : -26; horizontalCenter: parent.horizontalCenter }
        widest: root.roomy ? root.width - 2 * (minimap.width + 2 * root.margin) : root.width - 24
        visible: text !== ""
        text: root.hud.notice
        textSize: 15
    }

    Caption {
        anchors { bottom: parent.bottom; bottomMargin: 72; horizontalCenter: parent.horizontalCenter }
        widest: root.width - 2 * root.margin
        visible: text !== ""
        text: root.hud.error
        color: "#e68c1d26"
    }

    Plate {
        anchors { bottom: parent.bottom; horizontalCenter: parent.horizontalCenter }
        anchors.bottomMargin: vitals.active && x + width > vitals.x ? root.height - vitals.y + 8 : 28
        width: prompt.width + 20
        height: 36
        visible: root.abroad && root.hud.prompt !== ""

        Row {
            id: prompt
            anchors.centerIn: parent
            spacing: 8

            Rectangle {
                width: Math.max(key.width + 12, height)
                height: 22
                radius: 4
                color: Ink.gold

                HudText {
                    id: key
                    anchors.centerIn: parent
                    text: root.hud.promptKey
                    color: Ink.night
                    font.bold: true
                }
            }

            HudText {
                anchors.verticalCenter: parent.verticalCenter
                text: root.hud.prompt
                font.pixelSize: 15
            }
        }
    }

    Loader {
        anchors { bottom: parent.bottom; bottomMargin: root.margin; horizontalCenter: parent.horizontalCenter }
        active: root.talking
        sourceComponent: DialoguePanel {
            width: 2 * Math.floor(Math.min(560, root.width - 2 * root.margin) / 2)
            hud: root.hud
        }
    }
}
