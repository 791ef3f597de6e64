#include "state.h"

/* GL's default, and Vulkan's VK_LOD_CLAMP_NONE. */
static const float no_lod_limit = 1000;

static fsk_sampler_desc with_defaults(fsk_sampler_desc desc) {
    if (desc.max_lod == 0 || desc.max_lod > no_lod_limit) desc.max_lod = no_lod_limit;
    if (desc.max_anisotropy == 0) desc.max_anisotropy = 1;
    return desc;
}

static fsk_result check_desc(fsk_device *device, const fsk_sampler_desc *desc) {
    FSKI_CHECK_ENUM(device, "min_filter", desc->min_filter, FSK_FILTER_COUNT);
    FSKI_CHECK_ENUM(device, "mag_filter", desc->mag_filter, FSK_FILTER_COUNT);
    FSKI_CHECK_ENUM(device, "mip_filter", desc->mip_filter, FSK_MIP_FILTER_COUNT);
    FSKI_CHECK_ENUM(device, "wrap_u", desc->wrap_u, FSK_WRAP_COUNT);
    FSKI_CHECK_ENUM(device, "wrap_v", desc->wrap_v, FSK_WRAP_COUNT);
    FSKI_CHECK_ENUM(device, "wrap_w", desc->wrap_w, FSK_WRAP_COUNT);
    FSKI_CHECK_ENUM(device, "compare", desc->compare, FSK_COMPARE_COUNT);
    if (!(desc->min_lod >= 0 && desc->min_lod <= desc->max_lod))
        return FSKI_INVALID(device, "min_lod is %g and max_lod %g; min_lod must lie from 0 to max_lod", desc->min_lod,
                            desc->max_lod);
    if (desc->max_anisotropy > 1 && (desc->min_filter != FSK_FILTER_LINEAR || desc->mag_filter != FSK_FILTER_LINEAR ||
                                     desc->mip_filter == FSK_MIP_NEAREST))
        return FSKI_INVALID(device, "max_anisotropy above 1 needs linear filters");
    return fski_check_size(device, "max_anisotropy", desc->max_anisotropy, fski_limits(device)->anisotropy);
}

fsk_result fsk_sampler_create(fsk_device *device, const fsk_sampler_desc *desc, fsk_sampler *sampler) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_SAMPLER, desc, sampler);
    fsk_sampler_desc filled = with_defaults(*desc);
    FSKI_TRY(check_desc(device, &filled));

    fski_sampler *made = fski_object_new(device, FSKI_KIND_SAMPLER, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->comparison = filled.comparison;
    made->filters = filled.min_filter == FSK_FILTER_LINEAR || filled.mag_filter == FSK_FILTER_LINEAR ||
                    filled.mip_filter == FSK_MIP_LINEAR;
    filled.label = made->object.label;
    fsk_result result = FSKI_CREATE(device, create_sampler, &filled, &made->object.native);
    return fski_object_finish(device, &made->object, result, &sampler->id);
}

fsk_result fsk_sampler_destroy(fsk_device *device, fsk_sampler sampler) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_SAMPLER, sampler.id);
}

fsk_result fski_default_sampler(fsk_device *device, fsk_filter filter, void **native) {
    void **kept = &device->default_samplers[filter];
    if (!*kept) {
        fsk_sampler_desc desc = with_defaults((fsk_sampler_desc){
            .label = "default sampler",
            .min_filter = filter,
            .mag_filter = filter,
            .mip_filter = filter == FSK_FILTER_LINEAR ? FSK_MIP_LINEAR : FSK_MIP_NEAREST,
        });
        FSKI_TRY(FSKI_CREATE(device, create_sampler, &desc, kept));
    }
    *native = *kept;
    return FSK_OK;
}
