import QtQuick

// What to do next, under the name of its quest.
Plate {
    id: root

    required property Hud hud
    required property real widest
    readonly property int inner: 2 * Math.floor(widest / 2) - 2 * Ink.px(14)

    width: 2 * Math.ceil(Math.max(title.visible ? title.contentWidth : 0, step.contentWidth) / 2) + 2 * Ink.px(14)
    height: lines.height + 2 * Ink.px(6)

    Column {
        id: lines
        anchors.centerIn: parent

        HudText {
            id: title
            width: root.inner
            visible: text !== ""
            text: root.hud.goalTitle
            size: 12
            color: Ink.gold
            font.bold: true
            horizontalAlignment: Text.AlignHCenter
            wrapMode: Text.Wrap
        }

        HudText {
            id: step
            width: root.inner
            text: root.hud.goal
            horizontalAlignment: Text.AlignHCenter
            wrapMode: Text.Wrap
        }
    }
}
