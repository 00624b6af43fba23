pragma ComponentBehavior: Bound

import QtQuick

// One row of the menu: a label, and a value that can be stepped, typed or given a key.
MouseArea {
    id: root

    required property Menu menu
    required property int number
    readonly property menuRow row: menu.rows[Math.min(number, menu.rows.length - 1)]
    readonly property bool selected: number === menu.current
    readonly property int asking: selected ? menu.asking : Menu.Asking.Nothing
    readonly property color ink: selected ? Ink.gold : Ink.paper

    component Arrow: MouseArea {
        id: arrow

        required property int step

        width: 24
        height: root.height
        visible: root.row.adjustable
        onClicked: root.menu.adjust(step)

        HudText {
            anchors.centerIn: parent
            text: arrow.step < 0 ? "‹" : "›"
            color: root.selected ? Ink.gold : Ink.faint
            font.pixelSize: 18
        }
    }

    hoverEnabled: true
    onPositionChanged: menu.select(number)
    onClicked: {
        menu.select(number);
        menu.choose();
    }

    Rectangle {
        anchors.fill: parent
        visible: root.selected
        radius: 5
        color: "#22ffffff"
    }

    Rectangle {
        id: swatch
        anchors { right: less.visible ? less.left : value.left; rightMargin: 6 }
        anchors.verticalCenter: parent.verticalCenter
        width: root.row.swatch.a > 0 ? 12 : 0
        height: 12
        radius: 6
        color: root.row.swatch
    }

    HudText {
        id: label
        anchors { left: parent.left; leftMargin: 14; verticalCenter: parent.verticalCenter }
        width: Math.min(implicitWidth, root.width - (root.row.value === "" ? 28 : 110))
        text: root.row.label
        color: root.ink
        font.pixelSize: 15
        elide: Text.ElideRight
    }

    Arrow {
        id: less
        anchors.right: value.left
        step: -1
    }

    HudText {
        id: value
        anchors { right: parent.right; verticalCenter: parent.verticalCenter }
        anchors.rightMargin: root.row.adjustable ? more.width : 14
        width: root.row.adjustable ? 68 : Math.min(implicitWidth, root.width - label.width - 40)
        visible: root.asking !== Menu.Asking.Text
        text: root.asking === Menu.Asking.Key ? qsTr("Press a key") : root.row.value
        color: root.selected ? Ink.gold : Ink.faint
        font.pixelSize: 14
        horizontalAlignment: Text.AlignHCenter
        elide: Text.ElideRight
    }

    Arrow {
        id: more
        anchors.right: parent.right
        step: 1
    }

    Loader {
        anchors { left: label.right; right: parent.right; margins: 14 }
        anchors.verticalCenter: parent.verticalCenter
        active: root.asking === Menu.Asking.Text
        sourceComponent: TextInput {
            text: root.row.value
            color: Ink.paper
            selectionColor: Ink.gold
            selectedTextColor: Ink.night
            font.pixelSize: 14
            horizontalAlignment: TextInput.AlignRight
            maximumLength: 24
            clip: true
            onAccepted: root.menu.answerText(text)
            Component.onCompleted: {
                selectAll();
                forceActiveFocus();
            }
        }
    }
}
