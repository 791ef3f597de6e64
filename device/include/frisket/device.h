/*
 * The GPU device. This header brings in the whole device API; <frisket/backends.h> creates a device.
 *
 * Every backend keeps to the same conventions:
 *
 *   Clip space   y is up, depth runs from 0 to 1, and counter-clockwise as seen is the front.
 *   Pixels       Textures, viewports, scissors, readback, gl_FragCoord and gl_PointCoord start at the top
 *                left, and dFdy is positive downward.
 *   Order        Calls take effect in the order made. Barriers and layouts are implicit.
 *   sRGB         The format alone decides, in windows too. Nothing is dithered.
 *   Shaders      Precision is high, cube maps are seamless, and points are 1 pixel unless gl_PointSize is
 *                written. A `flat` varying must be equal at all of a primitive's vertices.
 *   Descriptors  Zero means the default, and nothing that a descriptor points to is kept.
 *   Errors       Every call is checked, in release builds too. One that fails sends one message, which
 *                names the call and the object. Nothing prints, exits or aborts.
 *   Threads      One thread uses a device at a time. Devices share nothing.
 */
#ifndef FRISKET_DEVICE_H
#define FRISKET_DEVICE_H

#include <frisket/native.h>
#include <frisket/pass.h>
#include <frisket/readback.h>
#include <frisket/swap_chain.h>

FSK_BEGIN_DECLS

typedef struct fsk_backend fsk_backend;

typedef struct fsk_device_desc {
    /**
     * "vulkan", "gl", "gles", "null", the name of one of `backends`, or "auto". "WRAPPER:NAME" puts one of
     * `backends` around another. Default: the variable FRISKET_BACKEND, else "auto".
     */
    const char *backend;
    const char *adapter; /**< Part of an adapter's name. Default: the fastest kind. */
    fsk_host host;
    bool debug;                /**< Turns on the driver's validation, whose findings arrive as warnings. */
    bool force_depth_fallback; /**< Stores D24_S8 as D32F_S8 even where the driver has it. */
    fsk_data pipeline_cache;   /**< From fsk_pipeline_cache_save(). Ignored if stale or damaged. */

    const fsk_backend *const *backends; /**< The caller's own; they must outlive the device. */
    size_t backend_count;

    /* With none of these the device is headless. Each is copied. */
    const fsk_window_system *window_system;
    const fsk_gl_context *gl_context;
    const fsk_vulkan_context *vulkan_context;
} fsk_device_desc;

typedef struct fsk_features {
    bool compute;           /**< Compute programs, storage buffers and storage textures. */
    bool indirect;          /**< Indirect draws and dispatches. */
    bool independent_blend; /**< Attachments may differ in blend state and write mask. */
    bool timestamps;
    bool query_wait; /**< fsk_query_wait(). WebGL gives results only after a return to the browser, so poll. */
    bool reversed_depth_range; /**< A viewport's `min_depth` may be above its `max_depth`. Not in WebGL. */
    bool windows;              /**< Swap chains. */
    bool driver_debug;         /**< `debug` was asked for, and the driver's validation is running. */
} fsk_features;

typedef struct fsk_limits {
    int32_t texture_size; /**< Also bounds cube faces, render targets and viewports. */
    int32_t texture_3d_size;
    int32_t texture_layers;
    int32_t anisotropy;     /**< 1 without anisotropic filtering. */
    uint32_t sample_counts; /**< The allowed counts, ORed together: 1 | 4, say. */
    float point_size;
    uint32_t uniform_alignment, storage_alignment; /**< Powers of two, at most 256. */
    uint32_t uniform_range, storage_range;         /**< The most bytes in one binding. */
    uint32_t workgroup_count[3], workgroup_size[3], workgroup_invocations;
} fsk_limits;

typedef struct fsk_adapter_info {
    char name[256];
    char driver[256]; /**< The API's version and the driver's. */
    bool software;
} fsk_adapter_info;

typedef struct fsk_device_info {
    char backend[64];
    fsk_adapter_info adapter;
    fsk_features features;
    fsk_limits limits;
    uint32_t formats[FSK_FORMAT_COUNT]; /**< FSK_FORMAT_CAN_ bits for each format. */
    fsk_format depth_stencil_format;    /**< What D24_S8 is stored as. */
    char selection[1024];               /**< Why "auto" passed over other backends: a line for each. */
} fsk_device_info;

/** What one frame asked of the backend, after redundant changes were dropped. */
typedef struct fsk_frame_stats {
    uint32_t passes, pass_splits, draws, dispatches;
    uint32_t pipeline_changes, bindings_changes;
    uint32_t pipelines_built; /**< Misses in the pipeline cache. */
    uint32_t objects_created;
    uint64_t upload_bytes;
} fsk_frame_stats;

/** Waits for the GPU, warns of each object still alive, by label, and frees everything. NULL is ignored. */
FSK_API void fsk_device_destroy(fsk_device *device);

/** What the device is and can do. The pointer is valid for the device's life. */
FSK_API const fsk_device_info *fsk_device_get_info(const fsk_device *device);

/** The host that the device was given. */
FSK_API const fsk_host *fsk_device_get_host(const fsk_device *device);

/** Sends the frame's work to the GPU, outside a pass. It waits only if the GPU is several frames behind. */
FSK_API fsk_result fsk_device_end_frame(fsk_device *device);

/** Sends the work so far to the GPU, outside a pass, so that it can start while the rest of the frame is recorded. */
FSK_API fsk_result fsk_device_flush(fsk_device *device);

/** Sends all work to the GPU, outside a pass, and waits until it is done. */
FSK_API fsk_result fsk_device_wait(fsk_device *device);

/** The counts between the last two calls of fsk_device_end_frame(). */
FSK_API fsk_frame_stats fsk_device_get_stats(const fsk_device *device);

FSK_END_DECLS
#endif
