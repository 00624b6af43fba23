import QtQuick

Rectangle {
    id: root

    required property Hud hud

    gradient: Gradient {
        GradientStop { position: 0; color: "#16213d" }
        GradientStop { position: 0.7; color: "#3b4a74" }
        GradientStop { position: 1; color: "#a9787a" }
    }

    Column {
        anchors.centerIn: parent
        width: Math.min(420, root.width - 40)
        spacing: 14

        HudText {
            width: parent.width
            text: root.hud.title
            size: 34
            font.bold: true
            horizontalAlignment: Text.AlignHCenter
            elide: Text.ElideRight
        }

        Rectangle {
            anchors.horizontalCenter: parent.horizontalCenter
            width: parent.width * 0.6
            height: 4
            color: Ink.track

            Rectangle {
                width: parent.width * root.hud.progress
                height: parent.height
                color: Ink.gold
            }
        }

        HudText {
            width: parent.width
            text: root.hud.loadingStep
            horizontalAlignment: Text.AlignHCenter
        }
    }
}
