import QtQuick

// Makes it plain that the picture is of a recorded frame.
Item {
    id: root

    required property Hud hud
    readonly property int margin: 10

    Rectangle {
        anchors.fill: parent
        visible: root.hud.pastCovered
        color: Ink.night
    }

    // Four strips, since a software renderer would blend all of a bordered rectangle.
    Rectangle { width: parent.width; height: 3; color: Ink.gold }
    Rectangle { y: parent.height - height; width: parent.width; height: 3; color: Ink.gold }
    Rectangle { width: 3; height: parent.height; color: Ink.gold }
    Rectangle { x: parent.width - width; width: 3; height: parent.height; color: Ink.gold }

    Caption {
        anchors { top: parent.top; topMargin: root.margin; horizontalCenter: parent.horizontalCenter }
        widest: root.width - 2 * root.margin
        text: root.hud.past
        color: Ink.gold
        ink: Ink.night
    }

    Column {
        x: (root.width - width) / 2
        y: root.hud.pastCovered ? Math.round((root.height - height) / 2) : root.height - height - root.margin
        spacing: 6

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: root.width - 2 * root.margin
            visible: text !== ""
            text: root.hud.notice
            color: Ink.sheet
            ink: Ink.gold
        }

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: root.width - 2 * root.margin
            visible: text !== ""
            text: root.hud.pastNote
            textSize: root.hud.pastCovered ? 15 : 12
        }
    }
}
