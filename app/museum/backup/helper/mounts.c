#include "app/museum/backup/helper/mounts.h"

#include <errno.h>
#include <fcntl.h>
#include <libudev.h>
#include <pwd.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

/* The initrd makes this link. */
#define CARD_DEVICE "/dev/quench-settings"
/* A Mac puts such a partition first on the sticks that it formats. */
#define EFI_PARTITION "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"
#define INERT (MS_NOSUID | MS_NODEV | MS_NOEXEC)

struct search {
    dev_t own_disk, disk;
    int count; /* of disks */
    char *device, *kind;
};

static dev_t disk_of(struct udev_device *device)
{
    struct udev_device *disk =
        udev_device_get_parent_with_subsystem_devtype(device, "block", "disk");
    return udev_device_get_devnum(disk ? disk : device);
}

/* udev lists a disk's partitions together, and the first one counts. */
static void consider(struct search *search, struct udev_device *device)
{
    const dev_t disk = disk_of(device);
    if (disk == search->own_disk || disk == search->disk ||
        !udev_device_get_parent_with_subsystem_devtype(device, "usb", NULL) ||
        g_strcmp0(udev_device_get_property_value(device, "ID_PART_ENTRY_TYPE"), EFI_PARTITION) == 0)
        return;
    search->disk = disk;
    if (search->count++ > 0)
        return;
    search->device = g_strdup(udev_device_get_devnode(device));
    search->kind = g_strdup(udev_device_get_property_value(device, "ID_FS_TYPE"));
}

static void find_sticks(struct search *search)
{
    struct udev *udev = udev_new();
    struct stat card;
    struct udev_device *own =
        stat(CARD_DEVICE, &card) == 0 ? udev_device_new_from_devnum(udev, 'b', card.st_rdev) : NULL;
    struct udev_enumerate *all = udev_enumerate_new(udev);
    if (own && all && udev_enumerate_add_match_subsystem(all, "block") >= 0 &&
        udev_enumerate_add_match_property(all, "ID_FS_TYPE", "vfat") >= 0 &&
        udev_enumerate_add_match_property(all, "ID_FS_TYPE", "exfat") >= 0 &&
        udev_enumerate_scan_devices(all) >= 0) {
        search->own_disk = disk_of(own);
        for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(all); entry;
             entry = udev_list_entry_get_next(entry)) {
            struct udev_device *device =
                udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
            if (device)
                consider(search, device);
            udev_device_unref(device);
        }
    }
    udev_enumerate_unref(all);
    udev_device_unref(own);
    udev_unref(udev);
}

bool mounts_attach_stick(const char *folder, bool writable, GError **error)
{
    /* The stick may have gone in a moment ago. If udev stays busy, the search tells what it can. */
    g_free(mounts_run("udevadm settle --timeout=10", NULL));
    struct search search = {0};
    find_sticks(&search);
    g_autofree char *device = search.device, *kind = search.kind;
    if (search.count == 0)
        return tree_refuse(error, "No stick found. It must be formatted as FAT32 or exFAT.");
    if (search.count > 1)
        return tree_refuse(error, "There are %d sticks. Leave only one plugged in.", search.count);
    const struct passwd *user = getpwnam("quench");
    if (!user)
        return tree_refuse(error, "This system has no user named quench.");
    g_autofree char *options =
        g_strdup_printf("uid=%u,gid=%u,%s", user->pw_uid, user->pw_gid,
                        g_str_equal(kind, "vfat") ? "utf8" : "iocharset=utf8");
    return mount(device, folder, kind, INERT | (writable ? 0 : MS_RDONLY), options) == 0 ||
           tree_refuse(error, "The stick cannot be opened: %s. Is it locked?", g_strerror(errno));
}

bool mounts_detach_stick(const char *folder, GError **error)
{
    if (!mounts_is_mounted(folder))
        return true;
    const int top = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const bool synced = top >= 0 && syncfs(top) == 0;
    if (top >= 0)
        close(top);
    if (umount2(folder, UMOUNT_NOFOLLOW) != 0) {
        tree_refuse(error, "The stick cannot be closed: %s.", g_strerror(errno));
        umount2(folder, UMOUNT_NOFOLLOW | MNT_DETACH);
        return false;
    }
    return synced || tree_refuse(error, "The stick is full, or was pulled out.");
}

bool mounts_is_mounted(const char *folder)
{
    struct statx status;
    return statx(AT_FDCWD, folder, AT_SYMLINK_NOFOLLOW, 0, &status) == 0 &&
           (status.stx_attributes & STATX_ATTR_MOUNT_ROOT);
}

bool mounts_set_writable(const char *folder, bool writable, GError **error)
{
    return mount(NULL, folder, NULL, MS_REMOUNT | INERT | (writable ? 0 : MS_RDONLY), NULL) == 0 ||
           tree_refuse(error, "The QUENCH drive cannot be %s: %s.", writable ? "written" : "closed",
                       g_strerror(errno));
}

char *mounts_run(const char *command, GError **error)
{
    g_autofree char *output = NULL;
    int status;
    if (g_spawn_command_line_sync(command, &output, NULL, &status, error) &&
        g_spawn_check_wait_status(status, error))
        return g_steal_pointer(&output);
    g_prefix_error(error, "Cannot run %s: ", command);
    return NULL;
}
