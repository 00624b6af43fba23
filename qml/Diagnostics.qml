import QtQuick

// The F3 overlay: two columns of text, so that it costs two items however many lines it has.
Plate {
    id: root

    required property Hud hud

    width: Math.max(204, 16 * Math.ceil((names.width + values.width + 30) / 16))
    height: names.height + 16

    HudText {
        id: names
        x: 10
        y: 8
        text: root.hud.diagnosticNames
        color: Ink.faint
        size: 12
    }

    HudText {
        id: values
        anchors { right: parent.right; rightMargin: 10 }
        y: 8
        text: root.hud.diagnosticValues
        size: 12
        horizontalAlignment: Text.AlignRight
    }
}
