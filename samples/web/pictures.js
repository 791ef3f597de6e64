// Pictures for a sample. The browser decodes them, and turns them upright by their EXIF orientation.

const TILE_SIDE = 2048; // Phones refuse a canvas as large as a photo.

export async function fetchPicture(url) {
    const response = await fetch(url).catch(() => {
        throw new Error(`${url}: it cannot be fetched; another site has to allow that (CORS)`);
    });
    if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
    return new File([await response.blob()], url);
}

// Gives a map from a name for the command line to an ImageBitmap, in the files' order.
export async function decodePictures(files) {
    const pictures = new Map();
    for (const file of files) {
        let name = file.name;
        while (pictures.has(name)) name += "'";
        const options = {colorSpaceConversion: "none", premultiplyAlpha: "none"};
        pictures.set(name, await createImageBitmap(file, options).catch(() => {
            throw new Error(`${file.name}: this browser cannot read it as a picture`);
        }));
    }
    return pictures;
}

// Writes RGBA with straight alpha, in tight rows.
export function copyPixels(picture, bytes) {
    const tile = Object.assign(document.createElement("canvas"), {
        width: Math.min(picture.width, TILE_SIDE),
        height: Math.min(picture.height, TILE_SIDE),
    });
    const context = tile.getContext("2d", {willReadFrequently: true});
    context.globalCompositeOperation = "copy";
    for (let top = 0; top < picture.height; top += TILE_SIDE) {
        for (let left = 0; left < picture.width; left += TILE_SIDE) {
            const width = Math.min(TILE_SIDE, picture.width - left), height = Math.min(TILE_SIDE, picture.height - top);
            context.drawImage(picture, -left, -top);
            const {data} = context.getImageData(0, 0, width, height);
            for (let y = 0; y < height; y++)
                bytes.set(data.subarray(4 * width * y, 4 * width * (y + 1)), 4 * ((top + y) * picture.width + left));
        }
    }
}
