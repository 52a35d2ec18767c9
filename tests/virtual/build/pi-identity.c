// x86 has no device tree, and the Pi's libraries read the board's identity from it.
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi 4 Model B Rev 1.4";

	return seq_write(file, model, sizeof(model));
}

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(0xc03114);

	return seq_write(file, &revision, sizeof(revision));
}

static int __init pi_identity_init(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	return 0;
}

module_init(pi_identity_init);
MODULE_DESCRIPTION("The device-tree entries that identify a Raspberry Pi 4");
MODULE_LICENSE("GPL");
