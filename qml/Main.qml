pragma ComponentBehavior: Bound

import QtQuick

// Everything inside the viewport. app/viewport/Viewport.cpp loads it.
Item {
    id: root

    required property Hud hud
    required property Menu menu

    // A small viewport has no room for large text.
    Binding {
        target: Ink
        property: "zoom"
        value: Math.max(1, Math.min(root.hud.textScale, root.width / 480, root.height / 460))
    }

    WorldView { anchors.fill: parent }

    HudWarmUp { visible: root.hud.loading }

    WorldPicture { objectName: "picture"; anchors.fill: parent }

    LabelLayer {
        objectName: "labels"
        anchors.fill: parent
        visible: root.hud.shown && root.hud.switchedOn && !root.hud.loading && !root.hud.editing
                 && !(root.menu.shown && root.menu.page === Menu.Page.Welcome)
    }

    HeadsUp {
        anchors.fill: parent
        visible: root.hud.shown && root.hud.switchedOn && !root.menu.shown && !root.hud.editing
                 && root.hud.past === ""
        hud: root.hud
        menu: root.menu
    }

    Loader {
        anchors.fill: parent
        active: root.hud.editing
        sourceComponent: EditorHud { hud: root.hud }
    }

    Loader {
        anchors.fill: parent
        active: root.hud.past !== "" && root.hud.shown
        sourceComponent: PastHud { hud: root.hud }
    }

    Diagnostics {
        x: 10
        y: 10
        visible: root.hud.diagnosticsShown && !root.hud.loading && !root.menu.shown
                 && root.hud.past === ""
        hud: root.hud
    }

    LoadingScreen {
        anchors.fill: parent
        visible: root.hud.loading
        hud: root.hud
    }

    Loader {
        anchors.fill: parent
        active: root.menu.shown && root.menu.page === Menu.Page.Welcome && !root.hud.loading
        sourceComponent: WelcomeScreen { hud: root.hud; menu: root.menu }
    }

    Loader {
        anchors.fill: parent
        active: root.menu.shown && root.menu.page !== Menu.Page.Welcome && root.menu.page !== Menu.Page.Gestures
        sourceComponent: PauseMenu { hud: root.hud; menu: root.menu }
    }

    Loader {
        anchors.fill: parent
        active: root.menu.shown && root.menu.page === Menu.Page.Gestures
        sourceComponent: GestureWheel { hud: root.hud; menu: root.menu }
    }
}
