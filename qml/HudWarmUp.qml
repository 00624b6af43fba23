import QtQuick

// One of each kind of thing that the HUD and the menu draw, so that the driver compiles their
// shaders behind the loading screen. app/viewport/Viewport.cpp gives them something to show.
Item {
    objectName: "hudWarmUp"

    WorldPicture { width: 4; height: 4 }
    Picture { width: 4; height: 4 }
    LabelLayer {}
    Diamond { x: 8; y: 8 }
    Rectangle { width: 4; height: 4 }

    // Clipping makes another pipeline of each.
    Item {
        width: 8
        height: 8
        clip: true

        Picture { width: 4; height: 4 }
        Diamond { x: 8; y: 8 }
        Rectangle { width: 4; height: 4 }
        HudText { text: "0" }
    }
}
