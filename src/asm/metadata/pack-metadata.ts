// Metadata from YAML to MessagePack, with the types and the order of keys that LLVM gives it.
import { YAMLException } from 'js-yaml';
import { REQUIRED_KEYS } from '../../object/metadata-keys.ts';
import { pack } from './message-pack.ts';
import { Mapping, MetadataFault, type Node } from './tree.ts';
import { readYaml, withStrictIndentation } from './yaml.ts';

function verify(node: Node, role: string, position: number): void {
  if (!(node instanceof Mapping)) throw new MetadataFault(`expected a map${role && ` in ${role}`}`, position);
  const missing = REQUIRED_KEYS[role].filter((key) => !node.has(key));
  if (missing.length) throw new MetadataFault(`this lacks ${missing.join(', ')}`, node.position);
  const key = role === '' ? 'amdhsa.kernels' : '.args';
  const list = role === key ? [] : (node.get(key) ?? []);
  if (!Array.isArray(list)) throw new MetadataFault(`${key} must be a list`, node.position);
  for (const item of list) verify(item, key, node.position);
}

function packYaml(yaml: string, isHsa: boolean): Uint8Array {
  const root = readYaml(yaml, isHsa);
  if (isHsa) verify(root, '', 0);
  return pack(root);
}

export function packMetadata(yaml: string, isHsa: boolean): Uint8Array {
  for (let text = yaml; ; text = withStrictIndentation(yaml)) {
    try {
      return packYaml(text, isHsa);
    } catch (error) {
      if (error instanceof YAMLException && text === yaml && withStrictIndentation(yaml) !== yaml) continue;
      const fault = error instanceof YAMLException ? new MetadataFault(error.reason, error.mark?.position ?? 0) : error;
      if (fault instanceof MetadataFault) fault.locate(text, yaml);
      throw fault;
    }
  }
}
