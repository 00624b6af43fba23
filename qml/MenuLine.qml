pragma ComponentBehavior: Bound

import QtQuick

// One row of the menu: a label, and a value that can be stepped, typed or given a key.
Pointable {
    id: root

    required property Hud hud
    required property Menu menu
    required property int number
    readonly property menuRow row: menu.rows[Math.max(0, Math.min(number, menu.rows.length - 1))]
    readonly property bool selected: number === menu.current
    readonly property int asking: selected ? menu.asking : Menu.Asking.Nothing
    readonly property color ink: row.primary && !selected ? Ink.paper : Ink.pen
    readonly property int arrowWidth: row.adjustable ? Math.max(Ink.px(28), hud.byTouch ? 46 : 0) : 0
    property real dragFrom
    property bool scrolled

    signal dragged(rows: int)

    component Arrow: Glyph {
        anchors.verticalCenter: parent.verticalCenter
        visible: root.row.adjustable
        size: 15
        ink: Ink.accent
    }

    objectName: "row:" + row.label
    onPointedAt: menu.select(number)
    onPressed: mouse => {
        dragFrom = mouse.y;
        scrolled = false;
    }
    onPositionChanged: mouse => {
        const rows = Math.trunc((mouse.y - dragFrom) / height);
        if (pressed && rows !== 0) {
            scrolled = true;
            dragFrom += rows * height;
            dragged(rows);
        }
    }
    onClicked: mouse => {
        const onlySelects = row.careful && !selected;
        if (scrolled)
            return;
        const wasAsking = asking !== Menu.Asking.Nothing;
        menu.settle();
        if (wasAsking)
            return;
        menu.select(number);
        if (row.adjustable && mouse.x > value.x - arrowWidth)
            menu.adjust(mouse.x < value.x + value.width / 3 ? -1 : 1);
        else if (!onlySelects)
            menu.choose();
    }

    Rectangle {
        x: Ink.px(12)
        width: root.width - 2 * x
        height: 1
        visible: root.row.opensGroup
        color: Ink.pencil
        opacity: 0.5
    }

    Rectangle {
        anchors.fill: parent
        visible: root.selected || root.row.primary
        radius: Ink.px(10)
        color: root.selected ? Ink.gold : Ink.accent
        border { color: Ink.pen; width: root.selected ? 2 : 0 }
    }

    Glyph {
        id: icon
        x: Ink.px(12)
        anchors.verticalCenter: parent.verticalCenter
        visible: !root.row.pictured
        name: root.row.icon
        ink: root.row.primary ? root.ink : Ink.accent
    }

    Picture {
        anchors.centerIn: icon
        width: Ink.px(30)
        height: width
        image: root.row.picture
    }

    HudText {
        id: label
        x: Ink.px(root.row.icon !== "" || root.row.pictured ? 44 : 12)
        anchors.verticalCenter: parent.verticalCenter
        width: Math.min(implicitWidth, value.x - root.arrowWidth - swatch.width - x - 6)
        text: root.row.label
        size: root.row.primary ? 18 : 15
        color: root.ink
        font.bold: root.row.primary
        elide: Text.ElideRight
    }

    Rectangle {
        id: swatch
        x: value.x - root.arrowWidth - width - 4
        anchors.verticalCenter: parent.verticalCenter
        width: visible ? Ink.px(18) : 0
        height: width
        visible: root.row.swatch.a > 0
        radius: width / 2
        color: root.row.swatch
        border.color: Ink.pen
    }

    Arrow { x: value.x - Math.round((root.arrowWidth + width) / 2); name: "back" }

    HudText {
        id: value
        anchors { right: parent.right; rightMargin: root.arrowWidth || Ink.px(12); verticalCenter: parent.verticalCenter }
        width: Math.min(Math.max(implicitWidth, root.row.adjustable ? Math.min(Ink.px(96), root.width * 0.24) : 0), root.width * 0.55)
        visible: root.asking !== Menu.Asking.Text
        text: root.asking === Menu.Asking.Key ? qsTr("Press a key") : root.row.value
        color: root.selected ? Ink.pen : Ink.pencil
        horizontalAlignment: Text.AlignHCenter
        elide: Text.ElideRight
    }

    Arrow { x: root.width - Math.round((root.arrowWidth + width) / 2); name: "next" }

    Loader {
        anchors { left: label.right; right: parent.right; margins: 14; verticalCenter: parent.verticalCenter }
        active: root.asking === Menu.Asking.Text && !root.hud.byTouch && !root.hud.byGamepad
        sourceComponent: TextInput {
            text: root.row.value
            color: Ink.pen
            selectionColor: Ink.accent
            selectedTextColor: Ink.paper
            font.pixelSize: Ink.px(15)
            horizontalAlignment: TextInput.AlignRight
            maximumLength: 24
            clip: true
            onTextEdited: root.menu.draft(text)
            onAccepted: root.menu.answerText(text)
            Component.onCompleted: {
                selectAll();
                forceActiveFocus();
            }
        }
    }
}
