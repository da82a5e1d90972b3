// A Vue and a Svelte component in each of their styles, with markup before the scripts so that a shifted line shows.

export const VUE_SETUP = `<template>
  <!-- <script>function commentedOut() {}</script> -->
  <p :title="count > 1 ? '<script>' : ''">é {{ label }} {{ count < 9 }}</p>
  <button @click="add">Add</button>
</template>

<script setup lang="ts" generic="T extends Array<string>">
import { computed, ref, watch } from 'vue';
const props = withDefaults(defineProps<{ limit?: number; tags?: () => string[] }>(), { limit: 2 });
const emit = defineEmits<{ full: [count: number] }>();
const count = ref(0);
const label = computed(() => (count.value >= props.limit ? 'full' : 'open'));
function add(): void {
  if (count.value > 50) {
    throw new Error('Too many');
  }
  count.value += 1;
}
watch(count, (now) => {
  if (now === props.limit) emit('full', now);
});
</script>

<style>
p > b { color: red; }
</style>
`;

export const VUE_OPTIONS = `<template>
  <p>{{ price }}</p>
</template>
<script>
export default {
  props: ['cents'],
  computed: {
    price() {
      if (this.cents < 0) {
        return 'refund';
      }
      return this.cents / 100;
    },
  },
};
</script>
`;

export const SVELTE_RUNES = `<svelte:head><script>function inTheHead() {}</script></svelte:head>
<script module lang="ts">
  export function double(value: number): number {
    return value * 2;
  }
</script>

<p>é {label} {count < 9 ? '<script>' : '}'}</p>
<button onclick={() => count > -1 && add()}>Add</button>

<script lang="ts">
  let { limit = 2 }: { limit?: number } = $props();
  let count = $state(0);
  const label = $derived.by(() => (count >= limit ? 'full' : 'open'));
  function add(): void {
    if (count > 50) {
      throw new Error('Too many');
    }
    count += double(1);
  }
</script>
`;

export const SVELTE_LEGACY = `<p>{shown}</p>
<script>
  export let cents;
  $: shown = price(cents);
  function price(value) {
    if (value < 0) {
      return 'refund';
    }
    return value / 100;
  }
</script>
`;

/** As an editor on Windows may save it. */
export const withCrlfAndBom = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
