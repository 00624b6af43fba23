import QtQuick

// A reply, or a button beside the chessboard. An arrow marks the one under the cursor.
Rectangle {
    id: root

    property alias key: cap.text
    property alias text: label.text
    property bool chosen
    property bool large

    signal clicked

    height: Math.max(label.height + 2 * Ink.px(7), large ? 48 : 0)
    radius: Ink.px(9)
    color: chosen || area.pressed ? Ink.gold : Ink.fold

    KeyCap {
        id: cap
        x: Ink.px(6)
        anchors.verticalCenter: parent.verticalCenter
        size: 12
        color: Ink.paper
    }

    HudText {
        id: label
        x: Math.max(root.large ? 0 : Ink.px(26), cap.visible ? cap.width : 0) + Ink.px(14)
        anchors.verticalCenter: parent.verticalCenter
        width: arrow.x - x
        size: 15
        color: Ink.pen
        wrapMode: Text.Wrap
    }

    Glyph {
        id: arrow
        anchors { right: parent.right; rightMargin: Ink.px(6); verticalCenter: parent.verticalCenter }
        visible: root.chosen
        name: "back"
        size: 15
        ink: Ink.pen
    }

    MouseArea {
        id: area
        anchors.fill: parent
        onClicked: root.clicked()
    }
}
