pragma ComponentBehavior: Bound

import QtQuick

// What a player sees over the world.
Item {
    id: root

    required property Hud hud
    required property Menu menu
    readonly property int margin: 12
    readonly property bool roomy: width >= 560 && height >= 360
    readonly property bool upright: height > width
    readonly property bool abroad: !hud.atBoard
    readonly property bool talking: hud.speech !== ""
    readonly property bool fighting: hud.fighting && !talking

    // What the lower corners hold. The foot's column stands between them if it fits there, and
    // otherwise all but the prompt join the head's, which leaves the figure in sight.
    readonly property real leftTaken: margin + (hud.byTouch ? hud.stickHome.x + hud.stickRadius : 0)
    readonly property real rightTaken: margin + (hud.byTouch ? hud.touchCluster.width : corner.width + margin)
    readonly property real rightHeight: height - corner.y
    readonly property real between: width - leftTaken - rightTaken
    readonly property bool footFits: between >= Ink.px(300)

    component Advice: Column {
        id: advice

        spacing: Ink.px(8)

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            visible: text !== ""
            text: root.hud.latched
        }

        LessonCard {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: advice.width
            visible: root.roomy && root.hud.lesson !== "" && root.hud.error === ""
            hud: root.hud
        }

        Loader {
            anchors.horizontalCenter: parent.horizontalCenter
            active: root.hud.byTouch && root.fighting
            visible: active
            sourceComponent: Vitals { hud: root.hud }
        }
    }

    Loader {
        anchors.fill: parent
        active: root.hud.byTouch
        sourceComponent: TouchControls { hud: root.hud }
    }

    Plate {
        x: root.margin
        y: root.margin
        width: menuLine.width + 2 * Ink.px(8)
        height: menuLine.height + 2 * Ink.px(6)
        visible: root.roomy && !root.hud.byTouch && !root.hud.forTools && !root.hud.diagnosticsShown

        Row {
            id: menuLine
            anchors.centerIn: parent
            spacing: Ink.px(6)

            KeyCap { text: root.hud.pauseKey; size: 11 }
            Glyph { anchors.verticalCenter: parent.verticalCenter; name: "menu"; size: 18 }
        }

        MouseArea {
            anchors.fill: parent
            onClicked: root.menu.open(Menu.Page.Game)
        }
    }

    Column {
        id: head

        // Centred, unless that would leave it too narrow beside the minimap.
        readonly property int beside: root.roomy ? side.width + 2 * root.margin : root.margin
        readonly property int before: root.hud.byTouch || root.roomy ? (root.upright ? (root.hud.byTouch ? 76 : Ink.px(90)) : beside) : beside

        x: before
        y: root.margin
        width: 2 * Math.floor((root.width - before - beside) / 2)
        spacing: Ink.px(6)

        Compass {
            anchors.horizontalCenter: parent.horizontalCenter
            visible: root.abroad
            width: 2 * Math.round(Math.min(Ink.px(170), root.width * 0.2, head.width / 2))
            hud: root.hud
        }

        GoalPlate {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: Math.min(head.width, Ink.px(520))
            visible: root.abroad && root.roomy && root.hud.goal !== "" && !foe.visible && !race.visible
            hud: root.hud
        }

        RaceBoard {
            id: race
            anchors.horizontalCenter: parent.horizontalCenter
            visible: root.hud.raceClock !== "" || root.hud.raceResults.length > 0
            hud: root.hud
        }

        Plate {
            id: foe
            anchors.horizontalCenter: parent.horizontalCenter
            width: Math.min(head.width, 2 * Ink.px(170))
            height: Ink.px(root.hud.foeGuard === "" ? 54 : 72)
            visible: root.fighting && root.hud.foe !== ""

            HudText {
                anchors.horizontalCenter: parent.horizontalCenter
                y: Ink.px(6)
                text: root.hud.foe
                font.bold: true
            }

            Meter { x: Ink.px(10); y: Ink.px(27); width: foe.width - 2 * x; amount: root.hud.foeHealth; ink: Ink.foe }

            HudText {
                anchors.horizontalCenter: parent.horizontalCenter
                y: Ink.px(49)
                text: root.hud.foeGuard
                size: 13
                color: Ink.gold
                font.bold: true
            }
        }

        Loader {
            width: head.width
            active: !root.footFits && root.abroad && !root.talking
            visible: active
            sourceComponent: Advice {}
        }

        Caption {
            anchors.horizontalCenter: parent.horizontalCenter
            widest: Math.min(head.width, Ink.px(620))
            visible: text !== ""
            text: root.hud.notice
            textSize: 15
        }
    }

    Loader {
        anchors.horizontalCenter: parent.horizontalCenter
        y: root.hud.atBoard && !root.upright ? root.height - height - root.margin
                                             : Math.round(Math.max(head.y + head.height + 10, root.upright ? side.y + side.height + 10 : 0, root.height * 0.17))
        active: root.hud.moment !== ""
        sourceComponent: MomentBanner { hud: root.hud; widest: root.width - 2 * root.margin }
    }

    Rectangle {
        anchors.horizontalCenter: parent.horizontalCenter
        y: Math.round(Math.max(head.y + head.height + 10, root.height * 0.22))
        width: 2 * radius
        height: width
        visible: root.hud.countdown !== ""
        radius: Math.min(68, Math.round(root.height / 8))
        color: Ink.paper
        border { color: Ink.accent; width: 6 }

        HudText {
            anchors.centerIn: parent
            text: root.hud.countdown
            color: Ink.accent
            font { pixelSize: Math.max(1, parent.width * (text.length > 1 ? 0.38 : 0.6)); bold: true }
        }
    }

    Column {
        id: side
        anchors { top: parent.top; right: parent.right; margins: root.margin }
        width: 136
        visible: root.abroad && (root.roomy || root.hud.forTools && root.hud.notice === "")
        spacing: 4

        Picture {
            width: 136
            height: root.roomy ? width : Ink.px(28)
            opacity: root.roomy ? 1 : 0
            image: root.hud.minimap
        }

        component Tag: Caption {
            x: Math.min((side.width - width) / 2, side.width - width + 8)
            visible: text !== ""
            textSize: 12
        }

        Tag { text: root.hud.forTools ? root.hud.clock + "  ·  " + root.hud.coordinates : root.hud.clock }
        Tag { text: root.hud.room }

        Purse {
            anchors.horizontalCenter: parent.horizontalCenter
            visible: root.roomy && root.hud.purse !== ""
            hud: root.hud
        }
    }

    ChatBox {
        x: root.margin
        y: root.height - height - (root.hud.byTouch ? 230 : root.roomy ? Ink.px(150) : root.margin)
        widest: Math.min(Ink.px(400), root.width - 2 * root.margin)
        tallest: root.height * 0.45
        hud: root.hud
    }

    Item {
        id: corner
        anchors { right: parent.right; bottom: parent.bottom; margins: root.margin }
        anchors.bottomMargin: root.margin + (root.hud.byTouch ? Math.round(root.hud.touchCluster.height) : 0)
        width: gauges.visible ? gauges.width : vitals.active ? vitals.width : 0
        height: gauges.visible ? gauges.height : vitals.active ? vitals.height : 0

        Gauges { id: gauges; visible: root.hud.speed !== ""; hud: root.hud }

        Loader {
            id: vitals
            active: root.fighting && !root.hud.byTouch
            sourceComponent: Vitals { hud: root.hud; compact: root.width < Ink.px(1200) }
        }
    }

    Column {
        id: foot

        readonly property real centred: root.width - 2 * Math.max(root.leftTaken, root.rightTaken)

        x: Math.round(root.footFits ? Math.min((root.width - width) / 2, root.width - root.rightTaken - width) : root.margin)
        y: root.height - height - (root.footFits ? 20 : root.rightHeight + root.margin)
        width: 2 * Math.floor((root.footFits ? Math.max(centred, Math.min(root.between, Ink.px(440))) : root.width - 2 * root.margin) / 2)
        visible: root.abroad && !root.talking
        spacing: Ink.px(8)

        Loader {
            width: foot.width
            active: root.footFits
            visible: active
            sourceComponent: Advice {}
        }

        Prompt {
            x: (foot.width - width) / (root.footFits ? 2 : 1)
            widest: foot.width
            visible: root.hud.prompt !== ""
            hud: root.hud
        }
    }

    Loader {
        anchors { right: parent.right; margins: root.margin }
        y: root.upright ? root.height - height - root.margin : root.margin
        active: root.hud.atBoard
        sourceComponent: ChessPanel {
            // The board is about as wide as the picture is high.
            width: upright ? root.width - 2 * root.margin
                           : Math.max(204, Math.min(Ink.px(240), Math.round((root.width - root.height) / 2) - 8))
            hud: root.hud
            roomy: root.roomy
            upright: root.upright
        }
    }

    Caption {
        anchors { bottom: parent.bottom; bottomMargin: 72; horizontalCenter: parent.horizontalCenter }
        widest: root.width - 2 * root.margin
        visible: text !== ""
        text: root.hud.error
        color: Ink.error
    }

    Loader {
        anchors { bottom: parent.bottom; bottomMargin: 2 * root.margin; horizontalCenter: parent.horizontalCenter }
        active: root.talking
        sourceComponent: DialoguePanel {
            width: 2 * Math.floor(Math.min(Ink.px(620), root.width - 2 * root.margin) / 2)
            hud: root.hud
        }
    }
}
