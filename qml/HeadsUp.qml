pragma ComponentBehavior: Bound

import QtQuick

// What a player sees over the world: the time, the controls until they are used, and notices.
Item {
    id: root

    required property Hud hud

    component Hint: Row {
        id: hint

        required property string keys
        required property string action

        spacing: 5

        HudText {
            text: hint.keys
            color: "#ffd27d"
            font.bold: true
        }

        HudText {
            text: hint.action
        }
    }

    Plate {
        anchors { top: parent.top; right: parent.right; margins: 10 }
        width: clock.width + 20
        height: clock.height + 10

        HudText {
            id: clock
            anchors.centerIn: parent
            text: root.hud.clock
            font.bold: true
        }
    }

    Column {
        anchors { bottom: parent.bottom; horizontalCenter: parent.horizontalCenter; margins: 12 }
        spacing: 6

        Plate {
            anchors.horizontalCenter: parent.horizontalCenter
            visible: root.hud.notice !== ""
            width: notice.width + 24
            height: notice.height + 14

            HudText {
                id: notice
                anchors.centerIn: parent
                width: Math.min(implicitWidth, root.width - 48)
                text: root.hud.notice
                wrapMode: Text.Wrap
            }
        }

        Plate {
            anchors.horizontalCenter: parent.horizontalCenter
            visible: root.hud.hintsShown
            width: hints.width + 24
            height: hints.height + 14

            Grid {
                id: hints
                anchors.centerIn: parent
                columns: root.width < 560 ? 3 : 5
                columnSpacing: 16
                rowSpacing: 4

                Hint { keys: "WASD"; action: qsTr("walk") }
                Hint { keys: qsTr("Shift"); action: qsTr("run") }
                Hint { keys: qsTr("Space"); action: qsTr("jump") }
                Hint { keys: qsTr("Drag"); action: qsTr("look") }
                Hint { keys: qsTr("Wheel"); action: qsTr("zoom") }
            }
        }
    }
}
