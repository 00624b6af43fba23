import QtQuick3D

// The scene's fixed parts. app/viewport adds the passes, materials and models.
View3D {
    camera: PerspectiveCamera {}

    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        antialiasingQuality: SceneEnvironment.High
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

    // Keeps meshes on the GPU while they are out of view.
    ResourceLoader {}
}
