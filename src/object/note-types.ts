// The types of the notes in code objects. The last has the owner `AMDGPU`, and the others `AMD`.

export const NT_AMD_HSA_CODE_OBJECT_VERSION = 1;
export const NT_AMD_HSA_ISA_VERSION = 3;
export const NT_AMD_HSA_METADATA = 10;
export const NT_AMD_HSA_ISA_NAME = 11;
export const NT_AMD_PAL_METADATA = 12;
export const NT_AMDGPU_METADATA = 32;
