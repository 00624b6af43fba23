import QtQuick3D

// The scene's fixed parts. app/viewport adds the passes, materials and models. Each pass draws
// into a texture, and a WorldPicture shows the last.
View3D {
    renderMode: View3D.Underlay
    camera: PerspectiveCamera {}

    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        tonemapMode: SceneEnvironment.TonemapModeNone
    }

    Texture {
        objectName: "shore"
        tilingModeHorizontal: Texture.ClampToEdge
        tilingModeVertical: Texture.ClampToEdge
    }

    Texture {
        objectName: "atlas"
        generateMipmaps: true
        mipFilter: Texture.Linear
    }

    Texture {
        objectName: "joints"
        minFilter: Texture.Nearest
        magFilter: Texture.Nearest
    }

    // Keeps meshes on the GPU while they are out of view.
    ResourceLoader {}
}
