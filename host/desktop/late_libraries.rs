//! Opens ALSA and udev when they are first wanted, so that a game starts on a Linux that lacks them.
//!
//! cpal and gilrs link to them. Each function that they call is defined here as a jump through a slot, so the linker
//! finds no need for either library. A test fails if a new version of those crates calls one that is not listed.

use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicPtr, Ordering};

type Slot = AtomicPtr<c_void>;

#[cfg(target_arch = "x86_64")]
macro_rules! jump_through_slot {
    () => {
        "jmp qword ptr [rip + {slot}]"
    };
}

#[cfg(target_arch = "aarch64")]
macro_rules! jump_through_slot {
    () => {
        "adrp x16, {slot}\nldr x16, [x16, :lo12:{slot}]\nbr x16"
    };
}

macro_rules! library {
    ($open:ident, $file:literal, $($function:ident)+) => {
        $(mod $function {
            pub static SLOT: super::Slot = super::Slot::new(std::ptr::null_mut());
            // Hidden, so that a graphics driver which uses the same library does not come here.
            // On other processors the library is linked as usual.
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            std::arch::global_asm!(
                concat!(".balign 4\n.globl ", stringify!($function), "\n.hidden ", stringify!($function)),
                concat!(stringify!($function), ":"),
                jump_through_slot!(),
                slot = sym SLOT,
            );
        })+

        /// Nothing may call the library unless this has succeeded.
        pub fn $open() -> Result<(), String> {
            fill_slots($file, &[$((concat!(stringify!($function), "\0"), &$function::SLOT)),+])
        }
    };
}

fn fill_slots(file: &CStr, slots: &[(&str, &Slot)]) -> Result<(), String> {
    // SAFETY: the name ends with a zero. The library is never closed.
    let library = unsafe { libc::dlopen(file.as_ptr(), libc::RTLD_NOW) };
    if library.is_null() {
        return Err(format!("{} is not installed", file.to_string_lossy()));
    }
    for (name, slot) in slots {
        // SAFETY: the library is open, and the name ends with a zero.
        let function = unsafe { libc::dlsym(library, name.as_ptr().cast()) };
        if function.is_null() {
            return Err(format!("{} is too old: it has no {}", file.to_string_lossy(), name.trim_end_matches('\0')));
        }
        slot.store(function, Ordering::Release);
    }
    Ok(())
}

#[cfg(feature = "sound")]
library! {
    open_alsa, c"libasound.so.2",
    snd_config_update snd_config_update_free_global snd_lib_error_set_handler snd_pcm_avail_delay
    snd_pcm_bytes_to_frames snd_pcm_close snd_pcm_format_physical_width snd_pcm_get_params snd_pcm_hw_params
    snd_pcm_hw_params_any snd_pcm_hw_params_can_resume snd_pcm_hw_params_copy snd_pcm_hw_params_current
    snd_pcm_hw_params_free snd_pcm_hw_params_get_buffer_size_max snd_pcm_hw_params_get_channels_max
    snd_pcm_hw_params_get_channels_min snd_pcm_hw_params_get_period_size snd_pcm_hw_params_get_period_size_max
    snd_pcm_hw_params_get_period_size_min snd_pcm_hw_params_get_rate_max snd_pcm_hw_params_get_rate_min
    snd_pcm_hw_params_malloc snd_pcm_hw_params_set_access snd_pcm_hw_params_set_buffer_size_near
    snd_pcm_hw_params_set_channels snd_pcm_hw_params_set_format snd_pcm_hw_params_set_period_size_near
    snd_pcm_hw_params_set_rate snd_pcm_hw_params_supports_audio_ts_type snd_pcm_hw_params_test_channels
    snd_pcm_hw_params_test_format snd_pcm_hw_params_test_rate snd_pcm_info snd_pcm_info_free snd_pcm_info_get_stream
    snd_pcm_info_malloc snd_pcm_open snd_pcm_pause snd_pcm_poll_descriptors snd_pcm_poll_descriptors_count
    snd_pcm_poll_descriptors_revents snd_pcm_prepare snd_pcm_resume snd_pcm_start snd_pcm_state snd_pcm_status
    snd_pcm_status_get_audio_htstamp snd_pcm_status_get_htstamp snd_pcm_status_get_state
    snd_pcm_status_get_trigger_htstamp snd_pcm_status_set_audio_htstamp_config snd_pcm_status_sizeof snd_pcm_sw_params
    snd_pcm_sw_params_current snd_pcm_sw_params_free snd_pcm_sw_params_malloc snd_pcm_sw_params_set_avail_min
    snd_pcm_sw_params_set_start_threshold snd_pcm_sw_params_set_tstamp_mode snd_pcm_sw_params_set_tstamp_type
    snd_pcm_writei
}

#[cfg(feature = "gamepads")]
library! {
    open_udev, c"libudev.so.1",
    udev_device_get_action udev_device_get_devnode udev_device_get_property_value udev_device_get_syspath
    udev_device_new_from_syspath udev_device_unref udev_enumerate_add_match_property
    udev_enumerate_add_match_subsystem udev_enumerate_get_list_entry udev_enumerate_new udev_enumerate_scan_devices
    udev_enumerate_unref udev_list_entry_get_name udev_list_entry_get_next udev_monitor_enable_receiving
    udev_monitor_filter_add_match_subsystem_devtype udev_monitor_get_fd udev_monitor_new_from_netlink
    udev_monitor_receive_device udev_monitor_unref udev_new udev_unref
}
