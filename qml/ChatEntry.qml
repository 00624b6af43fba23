import QtQuick

// The line of chat being typed, with who will hear it.
Column {
    id: root

    required property Hud hud

    spacing: 4

    Rectangle {
        width: root.width
        height: Ink.px(26)
        radius: 4
        color: Ink.night
        border.color: Ink.gold

        HudText {
            id: audience
            x: 7
            anchors.verticalCenter: parent.verticalCenter
            width: Math.min(implicitWidth, root.width * 0.4)
            elide: Text.ElideRight
            text: root.hud.audience
            color: Ink.gold
        }

        TextInput {
            anchors { left: audience.right; right: parent.right; margins: 8 }
            anchors.verticalCenter: parent.verticalCenter
            color: Ink.paper
            selectionColor: Ink.gold
            selectedTextColor: Ink.night
            font.pixelSize: Ink.px(14)
            renderType: Text.NativeRendering
            maximumLength: 200
            clip: true
            onAccepted: root.hud.typed(text)
            Keys.onEscapePressed: root.hud.typed("")
            Keys.onTabPressed: root.hud.earshotToggled()
            Component.onCompleted: forceActiveFocus()
        }
    }

    HudText {
        text: qsTr("Enter send    Tab to %1    Esc cancel").arg(root.hud.nextAudience)
        color: Ink.faint
        size: 11
    }
}
